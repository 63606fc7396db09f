"""One feed a room a process: it looks at most twice a second, and has the room's sockets told any news."""

import asyncio
import logging
import random
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from django.db import Error as DatabaseError

from games.live import metrics
from games.live.batches import Batches
from games.live.bulletin import SEAT_GONE, Bulletin, Viewer
from games.live.courier import Watcher, courier
from games.live.database import LockedOutError, report_outage, try_with_locks
from games.live.outgoing import encode, error
from games.live.shared_tasks import shared_task
from games.models import Room
from games.rooms.actions.advancing import Attended, Look, advance, attend_rooms
from games.rooms.actions.announce import listen_for_prompts
from games.rooms.actions.clock import Sightings
from games.rooms.queries.readings import Reading
from games.rooms.queries.seats import SeatInRoom

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
# With no prompt the feed still looks this often: the channel layer may drop one, and deadlines send none.
QUIET_SECONDS = 1.5
# How long a feed outlives its last reader, so that clients polling over HTTP share it.
LINGER_SECONDS = 5
# While only standings change, a process with more seats than this looks at each room less often.
SEATS_READ_A_SECOND = 2000
# A seat is told of mere standings every two seconds in a class of thirty, and sooner among a few friends.
SEATS_TOLD_A_SECOND = 15
ALL_SEATS_TOLD_A_SECOND = 300
STALEST_STANDINGS_SECONDS = 5
SECONDS_BETWEEN_READS = 0.05
ROOMS_A_READ = 40

_feeds: dict[int, "Feed"] = {}  # By room.
metrics.ROOMS_WATCHED.set_function(lambda: len(_feeds))


class Feed:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.watchers: set[Watcher] = set()
        self.prompted = asyncio.Event()
        self.latest: Bulletin | None = None
        self.seats = 0
        self._reading: Reading | None = None
        self._is_quiet = self._has_stirred = False
        self._heard_from: dict[int, bool] = {}
        self._wanted_at = monotonic()
        self._next: asyncio.Future[Bulletin | None] = asyncio.get_running_loop().create_future()
        self.task = shared_task(self._run())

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

    def let_go(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        courier.forget(watcher)

    def stir(self) -> None:
        """Standings have changed. That hurries only a feed that had gone quiet."""
        self._has_stirred = True
        if self._is_quiet:
            self.prompted.set()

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
                self._is_quiet = self._has_stirred = False
                try:
                    had_news = await self._tick()
                except Exception:
                    logger.exception("Room %s could not be read or sent", self.room_id)
                    had_news = False
                # Guesses stored by other processes send no prompt, so keep looking while things move.
                self._is_quiet = not (had_news or self._has_stirred)
                await asyncio.sleep(TICK_SECONDS)
                if patience_seconds := self._patience_seconds():
                    with suppress(TimeoutError):
                        async with asyncio.timeout(patience_seconds):
                            await self.prompted.wait()
        finally:
            listener.cancel()
            self._next.set_result(None)

    def _patience_seconds(self) -> float:
        """Uneven, so that rooms which began together drift apart."""
        if self.latest and self.latest.view.ballot_closes_at:
            return 0
        in_turn = _all_seats() / SEATS_READ_A_SECOND - TICK_SECONDS
        return (QUIET_SECONDS if self._is_quiet else min(max(0, in_turn), QUIET_SECONDS)) * random.uniform(
            0.7, 1
        )

    async def _tick(self) -> bool:
        """Whether to look again soon."""
        previous, fresh, is_settled = self.latest, None, True
        try:
            fresh, is_settled = await self._look()
            self.latest, self.seats = fresh, len(fresh.view.seats)
        except Room.DoesNotExist:
            for watcher in list(self.watchers):
                self.let_go(watcher)
                await watcher.send(encode(error(SEAT_GONE)))
        except DatabaseError as failure:
            report_outage(failure)
        finally:
            waiting, self._next = self._next, asyncio.get_running_loop().create_future()
            waiting.set_result(fresh)
        if fresh is None:
            return False
        return not self._tell(fresh) or not is_settled or fresh.is_news_to("host", previous)

    async def _look(self) -> tuple[Bulletin, bool]:
        """The room as it is, and false if a lock put something off."""
        sightings = self._take_sightings()
        attended, bulletin = await _attend(Look(self.room_id, sightings, self._reading))
        self._reading = attended.reading
        if not attended.is_noted:
            self._heard_from = {**sightings, **self._heard_from}
        if attended.may_advance:
            try:
                bulletin = await try_with_locks(lambda: Bulletin(advance(attended.reading.view)))
            except LockedOutError:
                return bulletin, False
        return bulletin, attended.is_noted

    def _tell(self, fresh: Bulletin) -> bool:
        """What changes a screen goes at once, and mere standings now and then. False if any must wait."""
        in_turn = max(self.seats / SEATS_TOLD_A_SECOND, _all_seats() / ALL_SEATS_TOLD_A_SECOND)
        told_lately = monotonic() - min(in_turn, STALEST_STANDINGS_SECONDS)
        are_all_told = True
        for watcher in self.watchers:
            is_urgent = isinstance(watcher.viewer, str) or fresh.is_urgent_to(watcher.viewer, watcher.told)
            if not fresh.is_news_to(watcher.viewer, watcher.told):
                watcher.told = fresh  # So that no old one is kept in memory.
                courier.forget(watcher)
            elif is_urgent or watcher.told_at <= told_lately:
                courier.carry(fresh, watcher, is_urgent)
            else:
                are_all_told = False
        return are_all_told


def feed_of(room_id: int) -> Feed:
    feed = _feeds.get(room_id)
    if feed is None or feed.task.done():
        feed = _feeds[room_id] = Feed(room_id)
        feed.task.add_done_callback(lambda _: _forget(feed))
    return feed


def seat_in_a_feed(room_code: str, player_id: int) -> SeatInRoom | None:
    """As it was at the last look, if this process is watching that room."""
    for feed in _feeds.values():
        if feed.latest and feed.latest.view.room.code == room_code and not feed.task.done():
            seat_id = feed.latest.seats_by_player.get(player_id)
            return SeatInRoom(feed.room_id, seat_id) if seat_id else None
    return None


def prompt_feed(room_id: int) -> None:
    if feed := _feeds.get(room_id):
        feed.prompted.set()


def stir_feed(room_id: int) -> None:
    if feed := _feeds.get(room_id):
        feed.stir()


def _all_seats() -> int:
    return sum(feed.seats for feed in _feeds.values())


def _forget(feed: Feed) -> None:
    if _feeds.get(feed.room_id) is feed:
        del _feeds[feed.room_id]


def _attend_all(looks: Sequence[Look]) -> list[tuple[Attended, Bulletin]]:
    return [(attended, Bulletin(attended.reading.view)) for attended in attend_rooms(looks)]


_attend: Batches[Look, tuple[Attended, Bulletin]] = Batches(
    _attend_all, shortest_rest_seconds=SECONDS_BETWEEN_READS, largest=ROOMS_A_READ
)
