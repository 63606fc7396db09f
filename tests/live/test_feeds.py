import asyncio
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.live.courier import Watcher, courier
from games.live.database import in_thread
from games.live.feeds import Feed
from games.models import Attempt, Room
from games.rooms.actions.advancing import Look, attend_rooms
from games.rooms.actions.rooms import create_room, start_round
from games.rooms.actions.seating import Arrival, take_seats
from games.rules.registry import DEFAULT_MODE
from tests.support.lesson import Lesson
from tests.support.rows import holding
from tests.support.world import make_passage


def test_a_new_round_or_ones_own_finish_is_told_at_once_standings_in_time_and_a_miss_never(ada, monkeypatch):
    monkeypatch.setattr("games.live.feeds.SEATS_TOLD_A_SECOND", 0.001)
    monkeypatch.setattr("games.live.feeds.STALEST_STANDINGS_SECONDS", 1000)
    make_passage("open")
    room = ada.open_room()
    seats = [each.seat for each in take_seats([Arrival(None)] * 10, room.code)]
    sent, first = [], Attempt.objects.filter(seat=seats[0])

    async def send(text):
        sent.append(text)

    async def sends_a_tick():
        feed = Feed(room.pk)
        feed.task.cancel()

        async def tick(seconds_later=0):
            sent.clear()
            for watcher in feed.watchers:
                watcher.told_at -= seconds_later
            await feed._tick()
            if courier.task and not courier.task.done():
                await courier.task
            return len(sent)

        await tick()
        feed.watchers = {Watcher(send, seat.pk, seat.player_id, feed.latest) for seat in seats}
        await tick()  # These seats are noted as there.
        assert await tick(1000) == 0
        await in_thread(start_round, room, DEFAULT_MODE, 30)
        assert await tick() == 10
        await in_thread(first.update, guess_count=1)
        assert [await tick(), await tick(1000), await tick(1000)] == [0, 10, 0]
        await in_thread(first.update, guess_count=2)
        assert await tick() == 0
        await in_thread(first.update, position=1)
        assert await tick() == 10
        await in_thread(first.update, score=2)
        assert await tick() == 1

    asyncio.run(sends_a_tick())


def test_a_look_takes_the_same_statements_for_sixty_rooms_as_for_one(monkeypatch):
    monkeypatch.setattr("games.rooms.actions.advancing._BETWEEN_WINDINGS", timedelta(hours=1))
    passage = make_passage("open")
    readings = {create_room(kind=Room.Kind.FRIENDS).pk: None for _ in range(60)}
    for room in Room.objects.all():
        seat = room.seats.create(name="Simulated", is_simulated=True)
        start_round(room, DEFAULT_MODE, 12, timedelta(minutes=5), passage)

    def statements(rooms):
        looks = [Look(pk, {}, last) for pk, last in list(readings.items())[-rooms:]]
        with CaptureQueriesContext(connection) as captured:
            readings.update({each.reading.view.room.pk: each.reading for each in attend_rooms(looks)})
        return len(captured)

    statements(60)
    for rooms in (60, 1):
        assert statements(rooms) == 1
        Attempt.objects.update(guess_count=rooms)
        assert statements(rooms) == 1
        assert readings[seat.room_id].view.standings[0].guess_count == rooms
        Room.objects.update(watched_at=None)
        assert statements(rooms) == 2
        assert Room.objects.exclude(watched_at=None).count() == rooms


def test_a_room_whose_rows_are_locked_is_still_shown_and_its_round_ends_once_they_are_free():
    lesson = Lesson()
    lesson.start(pupil := lesson.admit(), time_limit=timedelta(minutes=1))
    Room.objects.update(watched_at=None, stopped_for=F("stopped_for") - timedelta(minutes=2))
    for model, pk in ((Room, lesson.room.pk), (Attempt, pupil.attempt)):
        with holding(model, pk):
            assert lesson.projector["phase"] == "playing"
    assert lesson.projector["phase"] == "podium"


def test_a_change_to_the_plan_reaches_a_feed_unannounced():
    lesson = Lesson()
    (before,) = attend_rooms([Look(lesson.room.pk, {})])
    stage = lesson.plan.stages.create(number=1, mode="letters", length=12)
    (after,) = attend_rooms([Look(lesson.room.pk, {}, before.reading)])
    assert after.reading.view.stages == (stage,)
