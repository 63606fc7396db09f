"""Every URL and every message, tried by the owner, another teacher, a pupil and a stranger."""

import re
from datetime import timedelta
from itertools import product
from typing import get_args
from unittest.mock import patch

import pytest
from django.apps import apps
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from corpora.imports.actions import queue_import
from games.boards.actions import daily_for
from games.classroom.actions.classes import add_pupils
from games.classroom.actions.homework import set_homework
from games.classroom.views.console import _COMMANDS
from games.leagues.actions.closing import caught_up
from games.leagues.actions.leagues import open_league
from games.live.incoming import Incoming
from tests.support.arena import arena_for, store_run
from tests.support.lesson import Lesson
from tests.support.teacher import Teacher
from tests.support.world import TEXT, Visitor, make_passage

LABEL = "Private Label"
PLANNED_TEXT = "nobody in the whole village could remember a worse night or a quieter morning " * 2
# These act on the visitor alone, or need a secret that no outsider here has.
NOT_THE_OWNERS = {"invitation", "challenge", "card", "join-class", "move-seat", "admin", "play-shelf"}
NOT_THE_OWNERS |= {"lms-register"}
FOR_THE_CLASS = {"my-class", "league", "league-week", "league-certificates"}
FOR_THE_CLASS |= {"arena", "arena-token", "play-program"}
# Signing out or deleting oneself would end the walk.
ENDS_THE_VISIT = {"sign-out", "delete-data", "leave-class"}


def routes(patterns=None):
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            yield from () if pattern.namespace else routes(pattern.url_patterns)
        elif pattern.name:
            yield pattern.name, tuple(pattern.pattern.converters)


class World:
    def __init__(self):
        for pool in ("open", "open", "open", "ranked", "daily"):
            make_passage(pool)
        daily_for(timezone.localdate())
        self.lesson = lesson = Lesson()
        self.owner, self.classmate, self.pupil = lesson.teacher, lesson.admit(), lesson.admit()
        (self.carded,) = add_pupils(lesson.plan.school_class, [LABEL])
        lesson.start(self.classmate)
        self.classmate.finish(TEXT)
        self.stage = lesson.plan.stages.create(
            number=2, mode="letters", passage=make_passage("open", PLANNED_TEXT)
        )
        self.homework = set_homework(lesson.plan, timezone.now() + timedelta(days=1), as_previewed=False)
        teacher = lesson.plan.teacher
        self.corpus = teacher.corpora.create(slug="own", title=LABEL, language="en")
        self.own_passage = self.corpus.passages.create(printed_text=PLANNED_TEXT, difficulty=1)
        self.queued = queue_import(teacher.pk, "en", LABEL, b"Not yet read.")
        school_class = lesson.plan.school_class
        self.league = open_league(teacher, "classes", "Cup", 4, school_class=school_class)
        self.houses = open_league(
            teacher, "houses", "Houses", 4, school_class=school_class, houses=["A", "B"]
        )
        self.finished = open_league(teacher, "classes", "Last term", 1, school_class=school_class)
        for league in (self.league, self.houses, self.finished):
            league.starts_on -= timedelta(weeks=1)
            league.save()
            caught_up(league)
        with patch("games.arena.queries.passages.cached_training_text", str):
            self.arena = arena_for(school_class)
        self.run = store_run(self.arena, self.carded)
        self.colleague, self.stranger = Teacher("Mr Colleague"), Visitor()
        self.secrets = (LABEL, PLANNED_TEXT[:30], self.carded.card_code, lesson.plan.school_class.join_code)
        self.secrets += (self.league.code,)

    def addresses(self):
        lesson = self.lesson
        values = {
            "arena_id": [self.arena.pk],
            "run_id": [self.run.pk],
            "attempt_id": [self.classmate.attempt],
            "class_id": [lesson.plan.school_class_id],
            "code": [lesson.room.code, self.homework.code],
            "plan_id": [lesson.plan.pk],
            "import_id": [self.queued.pk],
            "passage_id": [self.own_passage.pk],
            "slug": [self.corpus.slug],
            "key": [lesson.room.screen_key, self.league.screen_key],
            "league_id": [self.league.pk, self.houses.pk, self.finished.pk],
            "entrant_id": [self.league.entrants.get().pk],
            "number": [1],
            "position": [0],
            "pupil_id": [self.carded.pk],
            "room_id": [lesson.room.pk],
            "stage_id": [self.stage.pk],
            "verb": list(_COMMANDS),
        }
        for name, parameters in routes():
            if name not in NOT_THE_OWNERS | ENDS_THE_VISIT:
                for chosen in product(*(values[parameter] for parameter in parameters)):
                    yield name, parameters, reverse(name, kwargs=dict(zip(parameters, chosen, strict=True)))

    def secrets_in(self, page):
        return [secret for secret in self.secrets if re.sub("[ -]", "", secret) in re.sub("[ -]", "", page)]

    def form(self):
        seat = self.classmate.seat
        return {
            "on": "true",
            "seat": seat,
            "seats": seat,
            "stage": self.stage.pk,
            "round": 1,
            "name": "Changed",
        }


def rows():
    """Everything stored, but for what any visit changes."""
    found = {}
    for model in (
        model for app in ("accounts", "games", "corpora") for model in apps.get_app_config(app).get_models()
    ):
        fields = [field.attname for field in model._meta.concrete_fields]
        fields = [
            name for name in fields if name not in ("version", "is_used", "model_requested_at", "last_login")
        ]
        found |= {(model.__name__, row["pk"]): row for row in model.objects.values("pk", *fields)}
    return found


@pytest.fixture
def world():
    return World()


def test_nobody_reads_or_changes_what_is_not_theirs_by_any_url(world):
    private = {"class_id", "plan_id", "room_id", "stage_id", "attempt_id", "pupil_id", "slug", "league_id"}
    private.add("arena_id")
    for outsider in (world.colleague, world.pupil, world.stranger):
        before = rows()
        for name, parameters, address in world.addresses():
            for response in (outsider.http.get(address), outsider.http.post(address, world.form())):
                shown = response.getvalue().decode(errors="replace")
                assert not world.secrets_in(shown), address
                is_own_class = outsider is world.pupil and name in FOR_THE_CLASS
                if private & set(parameters) and not is_own_class:
                    # By now the stranger may have joined with a room's code, which anyone in earshot can.
                    assert response.status_code in (404, 405) or name in FOR_THE_CLASS, address
        after = rows()
        changed = [key for key, row in before.items() if after.get(key) != row]
        assert changed in ([], [("Player", outsider.player_id)])
    assert world.stranger.http.get("/admin/games/", follow=True).request["PATH_INFO"] == "/sign-in/"


def test_the_same_addresses_do_open_for_their_owner(world):
    shown = ""
    for name, parameters, address in world.addresses():
        owner = world.classmate if "attempt_id" in parameters or name == "my-class" else world.owner
        if {"class_id", "plan_id", "room_id", "stage_id", "attempt_id", "arena_id"} & set(parameters):
            response = owner.http.get(address)
            assert response.status_code in (200, 302, 405), address
            shown += response.getvalue().decode(errors="replace")
    shown += world.owner.page(world.league.get_absolute_url())
    assert world.secrets_in(shown) == list(world.secrets)


def test_nobody_reads_or_changes_what_is_not_theirs_by_any_message(world):
    room, theirs = world.lesson.room, world.classmate
    world.stranger.play()
    messages = [
        {"type": "resume", "attempt": theirs.attempt},
        theirs.move("a"),
        theirs.move(None),
        {"type": "host", "lesson": room.pk},
        {"type": "project"},
        {"type": "watch", "room": world.homework.code},
        {"type": "watch", "room": room.code},
        {"type": "vote", "room": room.code, "round": 1, "position": 0, "value": "a"},
    ]
    assert {message["type"] for message in messages} | {"ping"} == {
        get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(Incoming)
    }
    before = rows()
    for visitor, allowed in (
        (world.owner, "host"),
        (world.colleague, ""),
        (world.pupil, "watch"),
        (world.stranger, ""),
    ):
        answered = [message for message in messages if visitor.ask(message)["type"] != "error"]
        assert [message["type"] for message in answered] == ([allowed] if allowed else [])
    for message in messages:
        reply = Visitor().ask(message, f"/live/?screen={room.screen_key}")
        assert (reply["type"] == "room") == (message["type"] == "project")
    assert rows() == before
