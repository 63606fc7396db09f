"""The protocol, whatever carries it: each message from a viewer gets its replies, in order."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from uuid import UUID

from django.db import Error as DatabaseError

from corpora.errors import Refusal
from games.live import outgoing
from games.live.allowance import MESSAGES_A_SECOND, allowance_of
from games.live.ballot_box import cast
from games.live.batches import Batches
from games.live.bulletin import Viewer
from games.live.courier import Send, Watcher
from games.live.database import in_thread, report_outage
from games.live.feeds import Feed, feed_of, seat_in_a_feed
from games.live.incoming import GiveUp, Guess, Host, Incoming, Ping, Project, Resume, Vote, Watch, parse
from games.live.live_attempt import LiveAttempt, load_attempt
from games.live.outgoing import encode
from games.rooms.queries.rooms import lessons_hosted_by
from games.rooms.queries.seats import SeatInRoom, seats_held_by

TOO_FAST = Refusal(
    "Send at most {most} messages a second. Wait, then resend it.", code="too_fast", most=MESSAGES_A_SECOND
)
UNAVAILABLE = Refusal("The database is out of reach. Send that again in a moment.", code="unavailable")
NO_ATTEMPT = Refusal("You have no such attempt.", code="not_found")
NO_ROOM = Refusal("You have no place in that room.", code="not_found")

Replies = list[str] | Refusal

MOST_LEFT_BY_REQUESTS = 2000
SECONDS_BETWEEN_CHECKS = 3

_seat_held_by: Batches[int, SeatInRoom | None] = Batches(seats_held_by)
# By player, oldest first. With no socket to hold it, an attempt would be replayed for every guess.
_left_by_requests: dict[int | None, LiveAttempt] = {}


class Conversation:
    def __init__(self, player_id: int | None, screen_room_id: int | None, push: Send | None = None) -> None:
        """A projector has a room and no player. Without `push`, a client has to ask again for news."""
        self.excess = 0  # Messages refused as too fast, less those accepted since.
        self._player_id = player_id
        self._screen_room_id = screen_room_id
        self._push = push
        self._live_attempt: LiveAttempt | None = None
        self._feed: Feed | None = None
        self._watcher: Watcher | None = None
        self._checking: asyncio.Task[None] | None = None
        self._seats: dict[str, SeatInRoom] = {}  # By room code.

    async def answer(self, data: bytes) -> list[str]:
        message = parse(data)
        seq = message.seq if isinstance(message, Guess | GiveUp) else None
        if not allowance_of((self._player_id, self._screen_room_id)).spend(monotonic()):
            self.excess += 1
            return [encode(outgoing.error(TOO_FAST, seq))]
        self.excess = max(0, self.excess - 1)
        try:
            replies = message if isinstance(message, Refusal) else await self._answer(message)
        except DatabaseError as error:
            report_outage(error)
            self._live_attempt, replies = None, UNAVAILABLE
        return [encode(outgoing.error(replies, seq))] if isinstance(replies, Refusal) else replies

    def end(self) -> None:
        if self._checking:
            self._checking.cancel()
        if self._feed and self._watcher:
            self._feed.let_go(self._watcher)

    async def _answer(self, message: Incoming) -> Replies:
        if isinstance(message, Ping):
            version = self._watcher and self._watcher.told.view.room.version
            return [encode({"type": "pong", "version": version})]
        if isinstance(message, Project):
            return await self._follow(self._screen_room_id, "screen") if self._screen_room_id else NO_ROOM
        if (player_id := self._player_id) is None:
            return NO_ROOM
        match message:
            case Guess() | GiveUp():
                live_attempt = self._live_attempt or self._left_by_a_request(message)
                if live_attempt is None or live_attempt.attempt_id != message.attempt:
                    live_attempt = await self._load(message.attempt, player_id)
                return await self._play(live_attempt, message) if live_attempt else NO_ATTEMPT
            case Resume():
                live_attempt = await self._load(message.attempt, player_id)
                return [encode(live_attempt.snapshot())] if live_attempt else NO_ATTEMPT
            case Watch():
                seat = await self._find_seat(message.room, player_id)
                return await self._follow(*seat, message.showing) if seat else NO_ROOM
            case Host():
                return await self._host(message.lesson, player_id)
            case Vote():
                seat = self._seats.get(message.room) or await self._find_seat(message.room, player_id)
                return await cast(message, *seat, player_id) if seat else NO_ROOM

    async def _host(self, room_id: int, player_id: int) -> Replies:
        lesson = lessons_hosted_by(player_id).filter(pk=room_id)
        owner_ids = await in_thread(list, lesson.values_list("plan__school_class__teacher", flat=True))
        if not owner_ids:
            return NO_ROOM
        replies = await self._follow(room_id, "host")
        if self._push and owner_ids[0] not in (None, player_id):
            self._checking = asyncio.create_task(self._follow_while(lesson.exists, self._push))
        return replies

    async def _follow_while(self, is_theirs: Callable[[], bool], push: Send) -> None:
        """A console is sent private labels, so it stops when its co-teacher is taken off the class."""
        may_follow = True
        while may_follow:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            with suppress(DatabaseError):
                may_follow = await in_thread(is_theirs)
        self._checking = None
        self.end()
        await push(encode(outgoing.error(NO_ROOM)))

    async def _play(self, live_attempt: LiveAttempt, message: Guess | GiveUp) -> Replies:
        replies = [encode(reply) for reply in await live_attempt.play(message)]
        if live_attempt.is_gone and not self._push:
            return NO_ATTEMPT
        if live_attempt.awaits_closing:
            # When a whole hall finishes at once closing takes a while, and the last verdict need not wait.
            while self._push and replies:
                await self._push(replies.pop(0))
            replies.append(encode(await live_attempt.close()))
        elif not self._push:
            _left_by_requests[live_attempt.player_id] = live_attempt
            if len(_left_by_requests) > MOST_LEFT_BY_REQUESTS:
                del _left_by_requests[next(iter(_left_by_requests))]
        return replies

    def _left_by_a_request(self, message: Guess | GiveUp) -> LiveAttempt | None:
        """Another process may have played on, so it serves only for the very move that it expects."""
        left = _left_by_requests.pop(self._player_id, None)
        return left if left and left.is_next(message) else None

    async def _load(self, attempt_id: UUID, player_id: int) -> LiveAttempt | None:
        self._live_attempt = await load_attempt((attempt_id, player_id))
        return self._live_attempt

    async def _find_seat(self, room_code: str, player_id: int) -> SeatInRoom | None:
        known = None if self._push else seat_in_a_feed(room_code, player_id)  # It saves each poll a query.
        place = known or await _seat_held_by(player_id, room_code)
        self._seats = {room_code: place} if place else {}
        return place

    async def _follow(self, room_id: int, viewer: Viewer, is_showing: bool = True) -> Replies:
        self.end()
        self._feed = feed_of(room_id)
        if isinstance(viewer, int):
            self._feed.hear_from(viewer, is_showing)
        bulletin = await self._feed.bulletin(viewer, self._player_id)
        if bulletin is None:
            return UNAVAILABLE
        if self._push:
            self._watcher = Watcher(self._push, viewer, self._player_id, bulletin, is_showing)
            self._feed.watchers.add(self._watcher)
        return [bulletin.message_for(viewer, self._player_id)]
