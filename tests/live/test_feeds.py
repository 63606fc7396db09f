import asyncio

from games.live.database import in_thread
from games.live.feeds import Feed, Watcher
from games.models import Attempt
from games.rooms.actions.rooms import start_round
from games.rooms.actions.seating import Arrival, take_seats
from games.rules.registry import DEFAULT_MODE
from tests.support.world import make_passage


def test_a_tick_tells_everyone_of_a_new_round_a_share_of_new_standings_and_nobody_of_nothing(
    ada, monkeypatch
):
    monkeypatch.setattr("games.live.feeds.STANDINGS_A_TICK", 4)
    make_passage("open")
    room = ada.open_room()
    seats = [each.seat for each in take_seats([Arrival(None)] * 10, room.code)]
    sent = []

    async def send(text):
        sent.append(text)

    async def sends_a_tick():
        feed = Feed(room.pk)
        feed.task.cancel()

        async def tick():
            sent.clear()
            await feed._tick()
            return len(sent)

        await tick()
        feed.watchers = {Watcher(send, seat.pk, seat.player_id, feed.latest) for seat in seats}
        counts = [await tick()]
        await in_thread(start_round, room, DEFAULT_MODE, 30)
        counts.append(await tick())
        await in_thread(Attempt.objects.filter(seat=seats[0]).update, guess_count=1)
        return counts + [await tick() for _ in range(4)]

    assert asyncio.run(sends_a_tick()) == [0, 10, 4, 4, 2, 0]
