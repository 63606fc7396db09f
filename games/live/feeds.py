"""One feed a room a process: it reads the standings at most twice a second and passes them to its sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from django.db import Error as DatabaseError

from games.live import metrics
from games.live.bulletin import SEAT_GONE, Bulletin, Viewer
from games.live.database import in_thread, report_outage
from games.live.outgoing import encode, error
from games.models import Room
from games.rooms.actions.advancing import advance_room
from games.rooms.actions.announce import listen_for_prompts
from games.rooms.actions.clock import Sightings

logger = logging.getLogger(__name__)

Send = Callable[[str], Awaitable[None]]

TICK_SECONDS = 0.5
# With no prompt the feed still looks this often: the channel layer may drop one, and deadlines send none.
QUIET_SECONDS = 1.5
# How long a feed outlives its last reader, so that clients polling over HTTP share it.
LINGER_SECONDS = 5
# One burst to a thousand sockets would hold up their verdicts.
URGENT_SOCKETS_A_SLICE = 25
ROUTINE_SOCKETS_A_SLICE = 5
SECONDS_BETWEEN_SLICES = 0.01
STANDINGS_A_TICK = 200
HALL_SEATS = 300

_feeds: dict[int, "Feed"] = {}  # By room.
metrics.ROOMS_WATCHED.set_function(lambda: len(_feeds))


@dataclass(eq=False)
class Watcher:
    send: Send
    viewer: Viewer
    player_id: int | None
    told: Bulletin
    is_showing: bool = True


class Feed:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.watchers: set[Watcher] = set()
        self.prompted = asyncio.Event()
        self.latest: Bulletin | None = None
        self._heard_from: dict[int, bool] = {}
        self._wanted_at = monotonic()
        self._next: asyncio.Future[Bulletin | None] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._run())

    async def bulletin(self, viewer: Viewer, player_id: int | None) -> Bulletin | None:
        """The latest that knows this viewer. None if the room cannot be read."""
        self._wanted_at = monotonic()
        # A read already under way may have begun before the seat was taken, so allow two.
        for _ in range(2):
            if self.latest and self.latest.knows(viewer, player_id):
                break
            self.prompted.set()
            if await asyncio.shield(self._next) is None:
                return None
        return self.latest

    def hear_from(self, seat_id: int, is_showing: bool) -> None:
        """Over HTTP this is all that is known of a page."""
        self._heard_from[seat_id] = is_showing

    def _take_sightings(self) -> Sightings:
        """One page that is showing outweighs the seat's hidden ones."""
        heard, self._heard_from = self._heard_from, {}
        for watcher in self.watchers:
            seat_id, told = watcher.viewer, watcher.told
            if watcher.is_showing and isinstance(seat_id, int) and told.knows(seat_id, watcher.player_id):
                heard[seat_id] = True
        return heard

    async def _run(self) -> None:
        listener = asyncio.create_task(listen_for_prompts(self.room_id, self.prompted.set))
        try:
            while self.watchers or monotonic() - self._wanted_at < LINGER_SECONDS:
                self.prompted.clear()
                try:
                    had_news = await self._tick()
                except Exception:
                    logger.exception("Room %s could not be read or sent", self.room_id)
                    had_news = False
                await asyncio.sleep(TICK_SECONDS * self._slowness())
                # Guesses stored by other processes send no prompt, so keep looking while things move.
                if not had_news:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self.prompted.wait(), QUIET_SECONDS)
        finally:
            listener.cancel()
            self._next.set_result(None)

    async def _tick(self) -> bool:
        previous, fresh = self.latest, None
        try:
            self.latest = fresh = await in_thread(_read, self.room_id, self._take_sightings())
        except Room.DoesNotExist:
            for watcher in list(self.watchers):
                await watcher.send(encode(error(SEAT_GONE)))
            self.watchers.clear()
        except DatabaseError as failure:
            report_outage(failure)
        finally:
            waiting, self._next = self._next, asyncio.get_running_loop().create_future()
            waiting.set_result(fresh)
        if fresh is None:
            return False
        urgent, routine = self._due(fresh)
        await _tell(urgent, fresh, URGENT_SOCKETS_A_SLICE)
        await _tell(routine, fresh, ROUTINE_SOCKETS_A_SLICE)
        return fresh.is_news_to("host", previous) or fresh.view.ballot_closes_at is not None

    def _slowness(self) -> int:
        """Reading a hall's standings is costly, and they are all that changes in a race."""
        view = self.latest and self.latest.view
        return 2 if view and not view.ballot and len(view.standings) > HALL_SEATS else 1

    def _due(self, fresh: Bulletin) -> tuple[list[Watcher], list[Watcher]]:
        """What changes a screen goes to all at once. In a hall, mere standings go round a share at a time."""
        urgent: list[Watcher] = []
        routine: list[Watcher] = []
        overseers: list[Watcher] = []  # Never left out. They go last, since their messages are long.
        for watcher in self.watchers:
            if not fresh.is_news_to(watcher.viewer, watcher.told):
                continue
            if fresh.is_urgent_to(watcher.viewer, watcher.told):
                urgent.append(watcher)
            else:
                (overseers if isinstance(watcher.viewer, str) else routine).append(watcher)
        routine.sort(key=lambda watcher: watcher.told.made_at)
        return urgent, routine[:STANDINGS_A_TICK] + overseers


def feed_of(room_id: int) -> Feed:
    feed = _feeds.get(room_id)
    if feed is None or feed.task.done():
        feed = _feeds[room_id] = Feed(room_id)
        feed.task.add_done_callback(lambda _: _forget(feed))
    return feed


def prompt_feed(room_id: int) -> None:
    if feed := _feeds.get(room_id):
        feed.prompted.set()


def _forget(feed: Feed) -> None:
    if _feeds.get(feed.room_id) is feed:
        del _feeds[feed.room_id]


async def _tell(watchers: list[Watcher], fresh: Bulletin, sockets_a_slice: int) -> None:
    for count, watcher in enumerate(watchers):
        if count % sockets_a_slice == 0:
            await asyncio.sleep(SECONDS_BETWEEN_SLICES)
        watcher.told = fresh
        await watcher.send(fresh.message_for(watcher.viewer, watcher.player_id))


def _read(room_id: int, sightings: Sightings) -> Bulletin:
    return Bulletin(advance_room(room_id, sightings))
