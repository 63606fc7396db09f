"""What a hall does at once costs the same queries as what one player does."""

import asyncio
import threading

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from corpora.errors import Refusal
from games.accounts.actions import change_password, create_guest
from games.accounts.models import Player
from games.accounts.sessions import holders_of_sessions
from games.live.batches import Batches
from games.live.live_attempt import _load_attempts
from games.models import Attempt
from games.play.actions.closing import close_finished_in_rooms
from games.play.views.results import panels
from games.rooms.actions.seating import Arrival, take_seats
from games.rooms.queries.seats import seats_held_by
from guessgame.web.handlers import Pages
from tests.support.lesson import Lesson
from tests.support.world import Visitor, store_guesses_of, store_play


def run_together(work, items):
    async def run():
        batches = Batches(work)
        return await asyncio.gather(*(batches(*item) for item in items), return_exceptions=True)

    return asyncio.run(run())


def test_items_that_share_a_room_go_in_one_batch():
    seen = []

    def work(items, room):
        seen.append((room, items))
        return [f"{room}{item}" for item in items]

    assert run_together(work, [(1, "a"), (2, "b"), (3, "a")]) == ["a1", "b2", "a3"]
    assert sorted(seen) == [("a", [1, 3]), ("b", [2])]


def test_a_bad_item_takes_no_other_with_it_and_an_outage_is_tried_once():
    first, second, third = run_together(lambda items: [6 // item for item in items], [(2,), (0,), (3,)])
    assert (first, type(second), third) == (3, ZeroDivisionError, 2)
    tries = []

    def unreachable(items):
        tries.append(items)
        raise OperationalError

    assert {type(each) for each in run_together(unreachable, [(1,), (2,)])} == {OperationalError}
    assert tries == [[1, 2]]


def test_joining_connecting_loading_closing_and_results_take_the_same_queries_for_2_players_and_60():
    lesson = Lesson()
    lesson.start()
    code = lesson.room.code

    def queries(players):
        with CaptureQueriesContext(connection) as arriving:
            seated = take_seats([Arrival(None)] * players, code)
            holders = holders_of_sessions([each.new_session_key for each in seated])
            player_ids = [holder.player_id for holder in holders]
            assert [place.seat_id for place in seats_held_by(player_ids, code)] == [
                each.seat.pk for each in seated
            ]
            claims = list(Attempt.objects.filter(player__in=player_ids).values_list("pk", "player"))
            assert all(_load_attempts(claims)) and len(claims) == players
        arrival_queries = len(arriving)
        attempt_ids = [attempt_id for attempt_id, _ in claims]
        for attempt_id in attempt_ids[1:]:
            store_guesses_of(attempt_id)
        with CaptureQueriesContext(connection) as finishing:
            assert close_finished_in_rooms(attempt_ids) == [False] + [True] * (players - 1)
            assert [bool(each) for each in panels(claims, "en")] == [False] + [True] * (players - 1)
        return arrival_queries, len(finishing)

    queries(2)  # The round's passage is read once.
    assert queries(2) == queries(60)


def test_closing_in_a_batch_gives_what_closing_alone_does():
    lesson = Lesson()
    alone, together = lesson.admit(), lesson.admit()
    lesson.start(alone, together)
    store_play(alone.attempt)
    close_finished_in_rooms([store_guesses_of(together.attempt).pk])
    first, second = Attempt.objects.values("costs", "score", "histogram", "moments", "sets_par")
    assert first == second and first["score"]


def test_one_batch_tells_names_apart_seats_a_player_once_and_stops_at_the_cap(ada, monkeypatch):
    monkeypatch.setattr("games.rooms.actions.seating.MAX_SEATS", 4)
    room, twice = ada.open_room(), create_guest().pk
    arrivals = [
        Arrival(twice, "Sam"),
        Arrival(None, "sam"),
        Arrival(twice),
        Arrival(None, "SAM"),
        Arrival(None),
    ]
    *seated, refused = take_seats(arrivals, room.code)
    assert [each.seat.name for each in seated] == ["Sam", "sam 2", "Sam", "SAM 3"]
    assert [bool(each.new_session_key) for each in seated] == [False, True, False, True]
    assert isinstance(refused, Refusal)
    assert Player.objects.count() == room.seats.count() == 4


def test_a_guest_made_at_the_door_is_known_to_pages_until_their_password_changes(ada, bob):
    room = ada.open_room()
    bob.join(room)
    assert 'id="door"' not in bob.page(room.get_absolute_url())
    assert 'id="door"' in Visitor().page(room.get_absolute_url())
    change_password(Player.objects.get(pk=bob.player_id), "a new password")
    assert bob.watch(room)["code"] == "not_a_player"


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null"])
def test_another_sites_page_can_neither_join_nor_play(ada, origin):
    room = ada.open_room()
    for path, message in (("/live/join/", {"type": "join", "room": room.code}), ("/live/", {"type": "ping"})):
        assert ada.post_live(path, message, origin=origin).status_code == 403
        assert ada.post_live(path, message, origin="http://testserver").status_code == 200


def test_a_slow_page_does_not_hold_up_the_next():
    pages, second_has_run = Pages(threads=2), threading.Event()

    def respond(request):
        if request.path == "/second/":
            second_has_run.set()
        return HttpResponse(status=200 if second_has_run.wait(30) else 504)

    pages.get_response = respond

    async def both():
        return await asyncio.gather(
            *(
                pages.respond(RequestFactory().get(path), asyncio.Queue().get)
                for path in ("/slow/", "/second/")
            )
        )

    assert [response.status_code for response in asyncio.run(both())] == [200, 200]
