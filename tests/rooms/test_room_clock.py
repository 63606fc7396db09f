"""Paused time and time with the server down are nobody's, and a vote waits for whoever is there."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection, migrations
from django.db.models import F

from games.classroom.queries.reports import room_report
from games.models import Attempt, Room, Round, Seat
from games.rooms.actions import advancing
from tests.support.lesson import Lesson, Onlooker, let_pass
from tests.support.world import TEXT

MINUTE = timedelta(minutes=1)


@pytest.fixture
def lesson():
    return Lesson()


def backdate(field, seconds):
    """As if the clock had stood since that long ago."""
    gap = timedelta(seconds=seconds)
    Room.objects.update(**{field: F(field) - gap}, stopped_for=F("stopped_for") - gap)


def letters_done(lesson):
    return len(lesson.projector["ballot"]["tiles"])


def test_a_pause_does_not_close_a_ballot(lesson):
    quick, slow = lesson.admit(), lesson.admit()
    lesson.start(format="vote")
    lesson.vote(quick, 0, "a"), lesson.command("pause", on="true")
    before = slow.watch(lesson.room)["you"]["ballot_seconds"]
    backdate("paused_at", 15)
    assert lesson.projector["ballot_seconds"] == before > 0
    lesson.command("pause", on="false")
    assert letters_done(lesson) == 0 and lesson.vote(slow, 0, "a")["type"] == "voted"


def test_slow_voters_who_missed_a_letter_are_waited_for_and_a_hidden_page_is_not(lesson):
    quick, slow, pocketed = (lesson.admit() for _ in range(3))
    lesson.start(format="vote")
    lesson.vote(quick, 0, "a"), lesson.command("reveal", position=0)
    slow.watch(lesson.room)
    pocketed.ask({"type": "watch", "room": lesson.room.code, "showing": False})
    lesson.vote(quick, 1, "n")
    let_pass(lesson.room, 3)
    assert letters_done(lesson) == 1 and lesson.vote(slow, 1, "n")["type"] == "voted"
    let_pass(lesson.room, 1)
    assert letters_done(lesson) == 2


def test_time_with_the_server_down_is_given_back(lesson):
    pupil = lesson.admit()
    lesson.start(pupil, time_limit=MINUTE)
    backdate("watched_at", 600)
    assert pupil.guess("a")["right"]
    assert 30 < pupil.watch(lesson.room)["you"]["seconds_left"] <= 60


def test_a_minute_accepted_as_the_clock_reaches_zero_is_not_lost(lesson, monkeypatch):
    lesson.start(lesson.admit(), time_limit=MINUTE)
    let_pass(lesson.room, 100)
    close = advancing._close_what_is_due

    def after_the_host(room_id):
        assert lesson.command("add-time", minutes=1, round=1).status_code == 204
        close(room_id)

    monkeypatch.setattr(advancing, "_close_what_is_due", after_the_host)
    assert 30 < Onlooker(lesson.room).look({}).seconds_left() <= 60


def test_a_timed_round_in_an_empty_room_ends(lesson):
    lesson.start(time_limit=MINUTE)
    let_pass(lesson.room, 61)
    assert lesson.projector["phase"] == "podium"


def test_commands_that_come_late_leave_the_next_round_alone(lesson):
    lesson.admit()
    lesson.start(format="vote")
    stage = Round.objects.get().stage_id
    lesson.command("end-round", round=1), lesson.command("start", stage=stage, round=0)
    assert Round.objects.count() == 1
    lesson.command("start", stage=stage, round=1)
    lesson.command("pause", on="true", round=1), lesson.command("reveal", position=0, round=1)
    assert "just ended" in lesson.command("add-time", minutes=1, round=1).text
    for _ in range(2):
        lesson.command("change-code", code=lesson.room.code)
    assert (lesson.projector["paused"], letters_done(lesson)) == (False, 0)
    assert Room.objects.get().former_codes == [lesson.room.code]


def test_a_vote_ended_early_has_one_figure(lesson):
    pupil = lesson.admit()
    lesson.start(format="vote")
    for position in range(3):
        lesson.vote(pupil, position, TEXT[position]), lesson.command("reveal", position=position)
    lesson.command("end-round", round=1)
    on_the_wall = lesson.projector["ballot"]["score"]
    assert room_report(lesson.room).rounds[0].score == pytest.approx(on_the_wall, abs=1e-4)
    assert room_report(lesson.room).rounds[0].points == lesson.projector["ballot"]["points"] == 300
    debrief = pupil.page(f"/screen/{lesson.room.screen_key}/debrief/")
    assert ">300<" in debrief


def test_upgrading_corrects_a_vote_that_was_charged_and_keeps_the_removed_out(lesson):
    pupil = lesson.admit()
    lesson.start(format="vote")
    lesson.vote(pupil, 0, "a"), lesson.command("reveal", position=0), lesson.command("end-round", round=1)
    crowd = Attempt.objects.values("score", "costs", "charged_symbols", "left_out").filter(
        seat__is_crowd=True
    )
    right = crowd.get()
    Attempt.objects.update(score=4, costs=right["costs"] + [4] * 11, charged_symbols=11)
    lesson.start(number=2)
    Seat.objects.filter(pk=pupil.seat).update(removed=True)
    with connection.cursor() as cursor:
        for step in import_module("games.migrations.0009_room_clock").Migration.operations:
            if isinstance(step, migrations.RunSQL):
                cursor.execute(step.sql)
    assert crowd.get() == right and Attempt.objects.get(seat=pupil.seat).left_out
