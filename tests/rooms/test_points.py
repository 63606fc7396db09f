"""One number on every screen, the overall table, and the rematch."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from openpyxl import load_workbook

from games.models import Attempt, Round
from games.play.queries.rounds import points_of
from games.rooms.actions.rematch import ask_for_rematch
from games.rooms.queries.overall import overall_standings
from tests.support.lesson import Lesson
from tests.support.world import TEXT, Visitor, make_passage


@pytest.fixture
def room(ada, bob):
    make_passage("open"), make_passage("open")
    room = ada.open_room()
    bob.join(room, "Bob")
    return room


def start(room, host, *friends, **settings):
    host.command(room, "start", **{"length": 30} | settings)
    for each in (host, *friends):
        each.sit_down(room)


@pytest.mark.parametrize("mode", ["letters", "words", "bets"])
def test_standings_show_the_points_of_the_board_and_then_of_the_result(room, ada, bob, mode):
    start(room, ada, bob, mode=mode)
    ada.guess(None), bob.guess(None)
    verdict, seen = bob.guess(None), bob.watch(room)
    lead = verdict["points"] - verdict["opponent_points"]
    assert (seen["you"]["points"], seen["you"]["lead_points"]) == (verdict["points"], lead)
    leads = [row["lead_points"] for row in seen["standings"]]
    assert leads == sorted(leads, reverse=True) and seen["machine"]["points"] is None

    ada.command(room, "end")
    seen, charged = bob.watch(room), points_of(Attempt.objects.get(pk=bob.attempt))
    assert (seen["you"]["points"], seen["you"]["lead_points"]) == (
        charged,
        charged - seen["machine"]["points"],
    )


def test_the_overall_table_adds_up_the_podiums_and_goes_by_that_sum(room, ada, bob):
    totals = {"Bob": 0}
    for length, players in ((30, [ada]), (30, [ada]), (100, [bob])):
        start(room, ada, bob, length=length)
        players[0].type_out(TEXT[:3])
        ada.command(room, "end")
        you = players[0].watch(room)["you"]
        totals[you["name"]] = totals.get(you["name"], 0) + you["points"]
    table = overall_standings(room.pk)
    assert {row.name: row.points for row in table} == totals
    assert [(row.place, row.rounds) for row in table] == [(1, 1), (2, 2)] and table[0].points > table[
        1
    ].points


@pytest.mark.parametrize("format_", ["race", "teams"])
@pytest.mark.parametrize("guess", [None, "a"])
def test_it_takes_a_right_guess_to_win(committed_database, format_, guess):
    lesson = Lesson()
    ann, bo = lesson.admit(), lesson.admit()
    lesson.start(ann, bo, format=format_)
    ann.guess(guess), bo.guess(None)
    lesson.command("end")
    assert lesson.projector["has_winner"] == bool(guess)
    assert ("step-1" in ann.page(f"/screen/{lesson.room.screen_key}/finale/")) == bool(guess)


def test_the_phone_the_projector_the_report_and_the_workbook_agree(committed_database):
    lesson = Lesson()
    ann, bo = lesson.admit(), lesson.admit()
    lesson.start(ann, bo, format="teams")
    ann.type_out(TEXT[:12], miss_every=3)
    bo.type_out(TEXT[:4], miss_every=2)
    lesson.command("end")
    points = [each.watch(lesson.room)["you"]["points"] for each in (ann, bo)]
    assert [team["points"] for team in lesson.projector["teams"]] == points
    assert all(f"{each:,}" in lesson.teacher.page(f"/reports/{lesson.room.pk}/") for each in points)
    book = load_workbook(BytesIO(lesson.teacher.http.get(f"/reports/{lesson.room.pk}/workbook/").content))
    for sheet, heading in (("Pupils", "Round 1 points"), ("Results", "Points")):
        first, *rest = [row[-1] for row in book[sheet].values]
        assert (first, sorted(rest, reverse=True)) == (heading, points)
    assert [row[-1] for row in book["Rounds"].values] == ["Median or room's points", points[0]]


def test_a_rematch_is_the_same_game_on_another_passage_and_starts_once(room, ada):
    ada.command(room, "rematch", round=0)
    start(room, ada, mode="bets", time_limit=3)
    ada.command(room, "rematch", round=1), ada.command(room, "end")
    ada.command(room, "rematch", round=1), ada.command(room, "end"), ada.command(room, "rematch", round=1)
    first, second = Round.objects.order_by("number")
    assert (second.mode, second.length, second.time_limit) == ("bets", 30, timedelta(minutes=3))
    assert second.passage != first.passage


def test_a_friend_asks_for_a_rematch_and_it_starts_when_most_have(room, ada, bob):
    cy = Visitor()
    cy.join(room, "Cy")
    start(room, ada), ada.command(room, "end")
    assert Visitor().command(room, "rematch", round=1).status_code == 404
    bob.command(room, "rematch", round=1), bob.command(room, "rematch", round=1)
    seen = ada.watch(room)
    askers = [row["name"] for row in seen["standings"] if row["wants_rematch"]]
    assert (seen["phase"], seen["want_rematch"], askers) == ("podium", 1, ["Bob"])
    cy.command(room, "rematch", round=1)
    seen = ada.watch(room)
    assert (seen["phase"], seen["round"]["number"], seen["want_rematch"]) == ("playing", 2, 0)


def test_two_who_start_a_rematch_at_once_start_one(room, ada):
    start(room, ada), ada.command(room, "end")

    def tap(seat):
        try:
            ask_for_rematch(seat, 1, has_controls=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(tap, room.seats.all()))
    assert Round.objects.count() == 2
