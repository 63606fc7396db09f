"""One writer a process: guesses that arrive during a commit all go in the next one. Votes have their own."""

import asyncio
import logging
from collections.abc import Callable, Collection, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Any, Generic, TypeVar

import psycopg
from django.db import connection as django_connection

from games.actions.guesses import store_guesses
from games.actions.voting import store_votes
from games.live import metrics
from games.live.database import report_outage

logger = logging.getLogger(__name__)

GATHERING_SECONDS = 0.01

# A row's first field says whose it is: a guess's attempt, or a vote's seat.
Row = TypeVar("Row", bound=tuple[Any, ...])


class Fate(Enum):
    STORED = auto()
    LOST = auto()  # To another connection's guess, or to a pause or the end of the round.
    FAILED = auto()  # It may or may not be stored; a resend finds out.


class Writer(Generic[Row]):
    def __init__(self, store: Callable[[psycopg.Connection[Any], Sequence[Row]], Collection[Any]]) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        # Its own connection, so that a crowd of page requests cannot starve it.
        self._connection: psycopg.Connection[Any] | None = None
        self._waiting: list[tuple[Row, asyncio.Future[Fate]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def store(self, row: Row) -> Fate:
        """Returns after the commit."""
        fate: asyncio.Future[Fate] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, fate))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await fate

    def disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            rows, futures = zip(*self._take_batch(), strict=True)
            fates = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, rows)
            for future, fate in zip(futures, fates, strict=True):
                if not future.cancelled():
                    future.set_result(fate)
            # On a quick disk, commits would otherwise follow each other with a guess or two in each.
            if self._waiting:
                await asyncio.sleep(GATHERING_SECONDS)

    def _take_batch(self) -> list[tuple[Row, asyncio.Future[Fate]]]:
        """One row an owner. A second connection's rival waits for the next commit, and loses there."""
        batch: dict[Hashable, tuple[Row, asyncio.Future[Fate]]] = {}
        self._waiting = [
            entry for entry in self._waiting if batch.setdefault(entry[0][0], entry) is not entry
        ]
        return list(batch.values())

    def _commit(self, rows: Sequence[Row], *, retry_singly: bool = True) -> list[Fate]:
        try:
            connection = self._connect()
        except psycopg.Error as error:
            report_outage(error)
            return [Fate.FAILED] * len(rows)
        try:
            with metrics.COMMIT_SECONDS.time():
                stored = self._store(connection, rows)
        except Exception:
            if retry_singly:
                return [fate for row in rows for fate in self._commit([row], retry_singly=False)]
            logger.exception("A move by %s could not be stored", rows[0][0])
            return [Fate.FAILED]
        metrics.COMMITS.inc()
        metrics.GUESSES_STORED.inc(len(stored))
        return [Fate.STORED if row[0] in stored else Fate.LOST for row in rows]

    def _connect(self) -> psycopg.Connection[Any]:
        if self._connection is None or self._connection.closed:
            self._connection = psycopg.connect(**django_connection.get_connection_params(), autocommit=True)
        return self._connection


writer = Writer(store_guesses)
vote_writer = Writer(store_votes)
