from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Attempt, Rating, Room, Round, Seat
from games.play.queries.rounds import puzzle_of
from games.rooms.actions.rooms import start_round
from games.rooms.actions.seating import Arrival, take_seats
from games.rooms.queries.room_view import view_of
from games.rules.registry import DEFAULT_MODE
from games.scoring.costs import guess_costs, symbol_cost
from tests.support.lesson import let_pass
from tests.support.world import TEXT, Visitor, make_passage


@pytest.fixture
def room(ada, bob):
    make_passage("open"), make_passage("open"), make_passage("ranked")
    room = ada.open_room()
    bob.join(room, "Bob")
    return room


@pytest.fixture
def started(room, ada, bob):
    ada.command(room, "start", length=30)
    ada.sit_down(room)
    bob.sit_down(room)
    return room


def test_a_code_is_found_however_it_is_typed(room, bob):
    typed = f" {room.code[:3].lower()}-{room.code[3:]} "
    assert bob.http.get("/join/", {"code": typed}).url == room.get_absolute_url()
    assert "No room has the code “&lt;b&gt;”" in bob.page("/join/?code=<b>")


def test_only_the_host_starts_and_ends_a_round(room, ada, bob):
    assert Visitor().command(room, "start").status_code == 404
    bob.command(room, "start")
    assert not Round.objects.exists()
    ada.command(room, "start"), ada.command(room, "start")
    bob.command(room, "end")
    assert list(Round.objects.values_list("number", "length", "closed_at")) == [(1, 60, None)]


def test_only_someone_seated_can_watch(room):
    outsider = Visitor()
    outsider.play()
    assert outsider.watch(room)["code"] == "not_found"
    assert outsider.http.get(f"/r/{room.code}/table/").status_code == 404


def test_names_that_look_the_same_are_told_apart_and_take_no_seat(room):
    for name in ("Sam", "sam", "S\u200bam"):
        Visitor().join(room, name)
    assert list(room.seats.order_by("pk").values_list("name", flat=True))[2:] == ["Sam", "sam 2", "Sam 3"]


@pytest.mark.parametrize(
    ("name", "cause"), [("shithead", "classroom wall"), ("x" * 25, "at most 24"), ("…", "one letter")]
)
def test_a_name_that_will_not_do_is_refused_with_the_reason(room, name, cause):
    assert cause in Visitor().join(room, name)["message"]
    assert room.seats.count() == 2


def test_a_full_room_says_so(room, monkeypatch):
    monkeypatch.setattr("games.rooms.actions.seating.MAX_SEATS", 2)
    assert "room is full" in Visitor().join(room)["message"]


def test_live_standings_go_by_lead_over_the_machine(started, ada, bob):
    ada.type_out(TEXT[:10])
    bob.type_out(TEXT[:20], miss_every=1)
    first, second = bob.watch(started)["standings"]
    machine = puzzle_of(Round.objects.get()).opponent_turns
    assert (first["position"], second["name"]) == (10, "Bob")
    expected = sum(turn.cost_bits - guess_costs(27)[0] for turn in machine[:10])
    assert first["lead_bits"] == pytest.approx(expected, abs=1e-4)


def test_the_round_ends_when_all_have_finished_and_equal_scores_share_a_place(started, ada, bob):
    ada.type_out(TEXT[:30], miss_every=5)
    assert bob.watch(started)["phase"] == "playing"
    bob.type_out(TEXT[:30], miss_every=5)
    podium = bob.watch(started)
    assert (podium["phase"], [row["place"] for row in podium["standings"]]) == ("podium", [1, 1])
    assert not Rating.objects.exists()
    assert "Bob</bdi> (you)" in bob.page("/leaderboard/")


def test_ending_early_charges_what_was_not_reached_and_keeps_it_out_of_the_estimate(started, ada, bob):
    ada.type_out(TEXT[:5])
    ada.guess(None)
    bob.type_out(TEXT[:2])
    bob.guess("z")
    ada.command(started, "end")
    attempt = Attempt.objects.get(pk=bob.attempt)
    markov = puzzle_of(attempt.round).floor_bits
    assert attempt.costs[2] == symbol_cost(1, False, 27)
    assert attempt.costs[3:] == [*markov[3:5], max(markov[5], symbol_cost(0, False, 27)), *markov[6:]]
    assert (sum(attempt.histogram), attempt.sets_par) == (2, False)
    assert bob.guess("d")["closed"]
    assert "The round ended after 2 of 30 letters." in bob.page(attempt.get_absolute_url())


def test_someone_who_never_started_has_no_place(started, ada, bob):
    ada.guess(None)
    ada.command(started, "end")
    assert [row["place"] for row in ada.watch(started)["standings"]] == [1, None]
    assert bob.http.get(f"/rounds/{bob.attempt}/").status_code == 200


def test_a_latecomer_plays_at_once(started):
    late = Visitor()
    late.join(started)
    late.sit_down(started)
    assert late.guess("a")["right"]


def test_another_round_has_a_passage_that_nobody_has_seen(started, ada):
    ada.command(started, "end"), ada.command(started, "start")
    first, second = Round.objects.order_by("number")
    assert (second.number, second.passage.pool) == (2, "open")
    assert second.passage != first.passage


def test_the_deadline_stops_guesses_but_for_a_seat_with_extra_time(started, ada, bob):
    Round.objects.update(deadline=Room.objects.get().time - timedelta(seconds=10))
    Seat.objects.filter(name="Bob").update(extra_seconds=600)
    assert ada.guess("a")["code"] == "stopped"
    assert bob.guess("a")["right"]
    assert bob.watch(started)["you"]["seconds_left"] > 0
    Seat.objects.update(extra_seconds=0)
    assert bob.watch(started)["phase"] == "podium"


def test_starting_and_reading_a_room_take_the_same_queries_at_any_size(room):
    def queries(players):
        take_seats([Arrival(None)] * players, room.code)
        Round.objects.update(closed_at=timezone.now())
        with CaptureQueriesContext(connection) as captured:
            start_round(room, DEFAULT_MODE, 60)
            view_of(room.pk)
        return len(captured)

    make_passage("open")
    queries(0)  # The first job ever queued takes one more.
    assert queries(1) == queries(97)


def test_while_the_host_is_away_the_earliest_friend_there_has_the_controls(started, ada, bob):
    cy = Visitor()
    cy.join(started, "Cy")
    assert not bob.watch(started)["you"]["stands_in"]
    let_pass(started, 31)
    assert [each.watch(started)["you"]["stands_in"] for each in (bob, cy)] == [True, False]
    cy.command(started, "end")
    assert cy.watch(started)["phase"] == "playing"
    bob.command(started, "end"), bob.command(started, "start")
    assert bob.watch(started)["round"]["number"] == 2
    bob.command(started, "remove", seat=started.seats.get(player=ada.player_id).pk)
    assert ada.watch(started)["you"]["host"] and not bob.watch(started)["you"]["stands_in"]


def test_an_absent_friend_is_removed_and_let_back_and_the_invitation_stays(started, ada, bob):
    seat = started.seats.get(name="Bob").pk
    ada.finish(TEXT)
    assert "Remove" not in bob.page(f"/r/{started.code}/people/")
    ada.command(started, "remove", seat=seat), ada.command(started, "remove", seat=seat)
    assert ada.watch(started)["phase"] == "podium"
    people = ada.page(f"/r/{started.code}/people/")
    assert "Let back in" in people and "Copy link" in people
    ada.command(started, "restore", seat=seat)
    assert bob.watch(started)["players"] == 2


def test_a_start_or_an_end_that_comes_late_does_nothing_to_the_next_round(room, ada):
    ada.command(room, "start", round=0), ada.command(room, "end", round=1)
    ada.command(room, "start", round=0)
    assert Round.objects.count() == 1
    ada.command(room, "start", round=1), ada.command(room, "end", round=1)
    assert ada.watch(room)["phase"] == "playing"


def test_the_qr_code_never_says_localhost(room, ada, settings):
    def lobby():
        return ada.http.get(room.get_absolute_url(), headers={"host": "localhost:8000"}).text

    assert "Phones cannot join" in lobby() and 'class="qr"' not in lobby()
    settings.LAN_URL = "http://classroom.example:8000"
    assert f"{settings.LAN_URL}/r/{room.code}/" in lobby() and 'class="qr"' in lobby()
