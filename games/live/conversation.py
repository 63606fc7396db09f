"""The protocol, whatever carries it: each message from a player gets its replies, in order."""

import logging
from time import monotonic
from uuid import UUID

from django.db import Error as DatabaseError

from games.live import outgoing
from games.live.allowance import MESSAGES_A_SECOND, allowance_of
from games.live.database import in_thread
from games.live.feeds import Feed, Send, feeds
from games.live.incoming import GiveUp, Guess, Incoming, Ping, Resume, Watch, parse
from games.live.outgoing import encode
from games.live.table import Table
from games.queries.rooms import seat_of
from guessgame.core.rules.moves import Refusal

logger = logging.getLogger(__name__)

TOO_FAST = Refusal(
    "too_fast", f"Send at most {MESSAGES_A_SECOND} messages a second. Wait, then send it again."
)
UNAVAILABLE = Refusal("unavailable", "The database is out of reach. Send that again in a moment.")
NO_ATTEMPT = Refusal("not_found", "You have no such attempt.")
NO_SEAT = Refusal("not_found", "You have no seat in that room.")


class Conversation:
    def __init__(self, player_id: int, push: Send | None = None) -> None:
        """`push` carries messages that answer nothing; without it a client has to ask again."""
        self.player_id = player_id
        self.excess = 0  # Messages refused as too fast, less those accepted since.
        self._push = push
        self._table: Table | None = None
        self._feed: Feed | None = None

    async def answer(self, data: bytes) -> list[str]:
        message = parse(data)
        seq = message.seq if isinstance(message, Guess | GiveUp) else None
        if not allowance_of(self.player_id).spend(monotonic()):
            self.excess += 1
            return [encode(outgoing.error(TOO_FAST, seq))]
        self.excess = max(0, self.excess - 1)
        try:
            replies = message if isinstance(message, Refusal) else await self._answer(message)
        except DatabaseError as error:
            logger.error("A message went unanswered, because of the database: %s", error)
            self._table, replies = None, UNAVAILABLE
        return [encode(outgoing.error(replies, seq))] if isinstance(replies, Refusal) else replies

    def end(self) -> None:
        if self._feed and self._push:
            self._feed.watchers.pop(self._push, None)

    async def _answer(self, message: Incoming) -> list[str] | Refusal:
        match message:
            case Ping():
                latest = self._feed and self._feed.latest
                return [encode({"type": "pong", "version": latest.view.room.version if latest else None})]
            case Watch():
                return await self._watch(message.room)
            case Resume():
                table = await self._load(message.attempt)
                return [encode(table.snapshot())] if table else NO_ATTEMPT
            case Guess() | GiveUp():
                table = self._table
                if table is None or table.attempt_id != message.attempt:
                    table = await self._load(message.attempt)
                return [encode(reply) for reply in await table.play(message)] if table else NO_ATTEMPT

    async def _load(self, attempt_id: UUID) -> Table | None:
        self._table = await in_thread(Table.load, attempt_id, self.player_id)
        return self._table

    async def _watch(self, room_code: str) -> list[str] | Refusal:
        seat = await in_thread(seat_of, self.player_id, room_code)
        if seat is None:
            return NO_SEAT
        self.end()
        self._feed = feeds.of(seat.room_id)
        bulletin = await self._feed.bulletin(seat.pk)
        if bulletin is None:
            return UNAVAILABLE
        if self._push:
            self._feed.watchers[self._push] = seat.pk
        return [bulletin.for_seat(seat.pk)]
