import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from django.urls import reverse
from django.utils import timezone

from corpora.errors import Refusal
from corpora.models import Passage
from games.accounts.actions import create_guest
from games.classroom.actions.homework import take_up
from games.classroom.actions.lessons import open_lesson, start_stage
from games.models import Attempt, Rating, Room
from games.rooms.queries.trials import trial_passages
from tests.support.teacher import ROUND, in_days, planned_passages, submit
from tests.support.world import TEXT, add_gpt2_play, store_play


def begin(pupil, room, number):
    return pupil.start(reverse("play-homework", args=[room.code, number]))


def page(visitor, room):
    return visitor.page(reverse("homework", args=[room.code]))


def set_passages(room):
    return list(room.rounds.order_by("number").values_list("passage", flat=True))


def test_a_pupil_follows_the_link_plays_each_round_and_is_listed_as_done(teacher, ada):
    teacher.school_class.pupils.create(player=create_guest(), label="Lee, Jr <absent>")
    room = teacher.set_homework(teacher.prepare())
    assert list(room.rounds.values_list("format", flat=True)) == ["race", "race"]

    assert "Join the class" in ada.page(f"/r/{room.code}/")
    assert teacher.school_class.pupils.count() == 1
    submit(ada, "join-homework", room.code, name="Zoë")
    assert room.seats.get().pupil.school_class == teacher.school_class
    assert not Attempt.objects.exists()

    attempt = begin(ada, room, 2)
    ada.type_out(TEXT[:5])
    assert "Skip the rest" not in ada.page(f"/rounds/{attempt}/")
    ada.http.post(f"/rounds/{attempt}/skip/")
    assert (begin(ada, room, 2), ada.position) == (attempt, 5)
    assert "5/30" in page(teacher, room)
    ada.finish(TEXT)
    assert "Back to the homework" in ada.page(f"/rounds/{attempt}/")
    begin(ada, room, 1)
    ada.finish(TEXT)

    assert "All done" in page(ada, room)
    assert "✓ Done" in ada.page(reverse("my-class", args=[teacher.school_class.pk]))
    assert "absent" not in page(ada, room)
    listed = page(teacher, room)
    assert all(words in listed for words in ("1 of 2", "Zoë", "Lee, Jr &lt;absent&gt;", "Not started"))
    assert not Attempt.objects.filter(ranked=True).exists()
    assert not Rating.objects.exists()


def test_homework_takes_the_previewed_passages_unless_they_have_been_played(teacher, ada):
    plan = teacher.prepare()
    played, unplayed = planned_passages(plan)
    lesson = open_lesson(plan, rehearsal=False)
    ada.join(lesson)
    start_stage(lesson, plan.stages.first())

    first, second = set_passages(teacher.set_homework(plan, as_previewed="on"))
    assert (first != played, second) == (True, unplayed)
    again = set_passages(teacher.set_homework(plan, deadline=in_days(8)))
    assert len({played, first, second, *again}) == 5


def test_a_set_passage_can_be_swapped_until_someone_begins_it(teacher, ada):
    room = teacher.set_homework(teacher.prepare("own", with_class=False))
    first = set_passages(room)
    submit(teacher, "swap-homework-passage", room.code, 1)
    second = set_passages(room)
    submit(ada, "join-homework", room.code, name="Ann")
    begin(ada, room, 1)

    assert "Someone has opened" in submit(teacher, "swap-homework-passage", room.code, 1).text
    assert first != second == set_passages(room)


def test_a_deadline_is_read_in_the_sites_time_zone(teacher, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    plan, day = teacher.prepare("own"), in_days(3)[:10]
    for typed in (in_days(-1), in_days(400), "soon"):
        assert 'role="alert"' in submit(teacher, "set-homework", plan.pk, deadline=typed).text
    teacher.set_homework(plan, deadline=f"{day}T20:00")

    assert Room.objects.get().rounds.get().deadline.isoformat() == f"{day}T11:00:00+00:00"


def test_newcomers_can_be_kept_out(teacher, ada, bob):
    plan = teacher.prepare("own")
    submit(ada, "join-homework", teacher.set_homework(plan).code, name="Ann")
    room = teacher.set_homework(plan, deadline=in_days(9))
    submit(teacher, "admit-to-homework", room.code)

    assert "closed to newcomers" in submit(bob, "join-homework", room.code, name="Ann").text
    assert teacher.school_class.pupils.count() == 1
    begin(ada, room, 1)
    assert ada.guess(TEXT[0])["right"]


def test_homework_cannot_be_watched_or_run_as_a_live_room(teacher, ada):
    room = teacher.set_homework(teacher.prepare())
    submit(ada, "join-homework", room.code, name="Ann")

    assert ada.watch(room)["code"] == "not_found"
    assert ada.http.get(f"/r/{room.code}/table/").status_code == 404
    teacher.command(room, "end")
    assert not room.rounds.exclude(closed_at=None).exists()


def test_the_name_given_for_homework_stays_with_the_teacher_and_from_the_class(teacher, ada):
    plan = teacher.prepare("own")
    submit(ada, "join-homework", teacher.set_homework(plan).code, name="Ann Lee")
    assert "Ann Lee" not in ada.page("/my-class/")
    ada.join(open_lesson(plan, rehearsal=False))
    assert "Ann Lee" in teacher.page(reverse("class-report", args=[teacher.school_class.pk]))


def test_nothing_played_alone_or_with_friends_shows_a_planned_or_set_passage(teacher, passages, ada):
    plan = teacher.prepare()
    reserved = {*planned_passages(plan), *set_passages(teacher.set_homework(plan))}
    for passage in Passage.objects.filter(pk__in=reserved):
        add_gpt2_play(passage)
    ada.play(), ada.start("/texts/tests/play/"), ada.command(ada.open_room(), "start")
    played = set(Attempt.objects.values_list("round__passage", flat=True))
    assert len(played) == 3 and not played & reserved
    assert not set(trial_passages().values_list("pk", flat=True)) & reserved


def test_a_plan_that_is_changed_and_set_again_for_the_same_time_is_set_and_says_so(teacher):
    plan, deadline = teacher.prepare("own"), in_days(7)
    first = teacher.set_homework(plan, deadline=deadline, as_previewed="on")
    submit(teacher, "change-stage", plan.stages.get().pk, **ROUND | {"mode": "bets"})
    form = teacher.page(reverse("set-homework", args=[plan.pk]))
    assert "this sets another" in form and "checked" not in form

    second = teacher.set_homework(plan, deadline=deadline)
    assert [room.rounds.get().mode for room in (first, second)] == ["letters", "bets"]
    assert reverse("homework", args=[first.code]) in page(teacher, second)


def test_a_refusal_keeps_the_deadline_that_was_typed(teacher, ada):
    plan = teacher.prepare("own")
    room, past, later = teacher.set_homework(plan, as_previewed="on"), in_days(-1), in_days(20)
    refused = submit(teacher, "move-deadline", room.code, deadline=past).text
    assert "has passed" in refused and f'value="{past}"' in refused and 'id="deadline" open' in refused

    submit(ada, "join-homework", room.code, name="Ann")
    begin(ada, room, 1)
    Passage.objects.exclude(pk__in=set_passages(room)).update(hidden=True)
    refused = submit(teacher, "set-homework", plan.pk, deadline=later).text
    assert "no other passage" in refused and f'value="{later}"' in refused
    assert Room.objects.count() == 1


def test_the_heading_names_the_pupil_by_nickname(teacher, ada):
    room = teacher.set_homework(teacher.prepare("own"))
    submit(ada, "join-homework", room.code, name="Ann Lee")
    before = page(ada, room)
    store_play(begin(ada, room, 1))
    for html in (before, page(ada, room)):
        assert room.seats.get().name in re.search("<h1>.*</h1>", html, re.S)[0] and "Ann Lee" not in html


def test_neither_the_teacher_nor_a_removed_pupil_gets_a_seat(teacher):
    room, gone = teacher.set_homework(teacher.prepare("own")), create_guest()
    teacher.school_class.pupils.create(player=gone, removed_at=timezone.now())
    for player, reason in ((teacher.player, "your own homework"), (gone, "out of this class")):
        with pytest.raises(Refusal, match=reason):
            take_up(room, player, "Ann")
    assert not room.seats.exists() and not teacher.school_class.pupils.exists()


def test_a_merged_pupil_carries_on_from_either_device_and_is_listed_once(teacher, ada, bob):
    room = teacher.set_homework(teacher.prepare("own"))
    for device in (ada, bob):
        submit(device, "join-homework", room.code, name="Ann")
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:5])
    pupils = teacher.school_class.pupils
    pupils.filter(player=bob.player_id).update(merged_into=pupils.get(player=ada.player_id))

    assert "5 of 60 letters" in page(bob, room)
    assert (begin(bob, room, 1), bob.position) == (attempt, 5)
    assert bob.guess(TEXT[5])["right"]
    assert "0 of 1</span>" in page(teacher, room) and "6/60" in page(teacher, room)


def test_a_merged_pupil_keeps_one_nickname_when_their_other_device_began_the_homework(teacher, ada, bob):
    first, second = (teacher.set_homework(teacher.prepare("own")) for _ in range(2))
    for device in (ada, bob):
        submit(device, "join-homework", first.code, name="Ann")
    pupils = teacher.school_class.pupils
    pupils.filter(player=bob.player_id).update(merged_into=pupils.get(player=ada.player_id))
    begin(bob, second, 1), begin(ada, second, 1)
    nickname = first.seats.get(player=ada.player_id).name
    assert [seat.name for seat in second.seats.all()] == [nickname, nickname]


def test_google_classroom_is_offered_only_a_link_that_others_can_reach(teacher, settings):
    room = teacher.set_homework(teacher.prepare())
    settings.PUBLIC_URL = "http://localhost:8000"
    assert "google" not in page(teacher, room)
    settings.PUBLIC_URL = "https://game.example"
    html = teacher.page(f"/h/{room.code}/?preview=1")
    (query,) = re.findall(r'href="https://classroom\.google\.com/share\?([^"]*)"[^>]*rel="noreferrer"', html)
    assert parse_qs(unescape(query)) == {
        "url": [f"https://game.example/h/{room.code}/"],
        "title": ["Homework: The Shannon Game"],
    }
