"""Cards and lessons for these tests."""

from collections import defaultdict

from lxml import html

from games.models import Attempt, Plan
from games.rooms.actions.rooms import close_room_round, create_room, start_round
from games.rules.registry import DEFAULT_MODE
from tests.support.world import Visitor, make_passage, store_play


def ticks_in(page):
    """What a browser would send from a register's preview."""
    fields = defaultdict(list)
    for name, value in html.fromstring(page).get_element_by_id("ticks").form_values():
        fields[name].append(value)
    return dict(fields)


def preview(teacher, school_class, **form):
    return teacher.http.post(f"/classes/{school_class.pk}/pupils/", form).text


def make_cards(teacher, school_class, ticks):
    return teacher.http.post(f"/classes/{school_class.pk}/pupils/make/", ticks, follow=True).text


def paste(teacher, school_class, names):
    make_cards(teacher, school_class, ticks_in(preview(teacher, school_class, names=names)))
    return list(school_class.pupils.order_by("pk"))


def use_card(pupil, visitor=None):
    visitor = visitor or Visitor()
    assert visitor.http.post(f"/card/{pupil.card_code}/").status_code == 302
    return visitor


def open_lesson(school_class, *visitors, kind="lesson"):
    teacher = school_class.teacher
    plan = Plan.objects.create(teacher=teacher, school_class=school_class, title="Entropy")
    room = create_room(kind=kind, plan=plan, host=teacher)
    for visitor in visitors:
        visitor.join(room)
    return room


def begin(room, **fields):
    start_round(room, DEFAULT_MODE, 30, passage=make_passage("open"), **fields)
    return room.rounds.latest("number")


def race(room, *best_first, **fields):
    round_ = begin(room, **fields)
    for visitor, miss_every in zip(best_first, (0, 3, 1), strict=False):
        store_play(Attempt.objects.get(round=round_, player=visitor.player_id).pk, miss_every)
    close_room_round(room.pk, round_.number)
    return round_
