"""One writer a process: guesses that arrive during a commit all go in the next one. Votes have their own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

import psycopg
from django.db import connection as django_connection

from games.live import metrics
from games.live.batches import Batches
from games.live.database import report_outage, waits_for_a_lock
from games.play.actions.guesses import Fate, JudgedGuess, store_guesses
from games.rooms.actions.voting import store_votes

logger = logging.getLogger(__name__)

LONGEST_REST_SECONDS = 0.008

# A row's first field says whose it is: a guess's attempt, or a vote's seat.
Row = TypeVar("Row", bound=tuple[Any, ...])


class Writer(Generic[Row]):
    def __init__(
        self,
        insert: Callable[[psycopg.Connection[Any], Sequence[Row]], Mapping[Any, Fate]],
        as_retried: Callable[[Row], Row] = lambda row: row,
    ) -> None:
        self._insert, self._as_retried = insert, as_retried
        # Its own thread and connection, so that a crowd of other requests cannot starve it.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._connection: psycopg.Connection[Any] | None = None
        self._try: Batches[Row, Fate] = Batches(self._commit_all, self._on_own_thread, LONGEST_REST_SECONDS)

    async def store(self, row: Row) -> Fate:
        """Returns after the commit. A row that is locked out waits here, where it holds up no other."""
        fate = await self._try(row)
        if fate is Fate.LOCKED_OUT:
            waits = waits_for_a_lock()
            while fate is Fate.LOCKED_OUT:
                await asyncio.sleep(next(waits))
                fate = await self._try(self._as_retried(row))
        return fate

    def disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()

    def _on_own_thread(self, work: Callable[..., list[Fate]], rows: list[Row]) -> Awaitable[list[Fate]]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, rows)

    def _commit_all(self, rows: list[Row]) -> list[Fate]:
        try:
            return self._commit_in_turn(rows)
        except psycopg.OperationalError as error:
            report_outage(error)
        except Exception:
            if len(rows) > 1:
                raise  # `Batches` then tries each alone.
            logger.exception("A move by %s could not be stored", rows[0][0])
        return [Fate.FAILED] * len(rows)

    def _commit_in_turn(self, rows: list[Row]) -> list[Fate]:
        """One row an owner a commit. A second connection's rival waits for the next, and loses there."""
        fates: dict[int, Fate] = {}
        while waiting := [at for at in range(len(rows)) if at not in fates]:
            first_of_owner = {rows[at][0]: at for at in reversed(waiting)}
            found = self._commit([rows[at] for at in first_of_owner.values()])
            for owner, at in first_of_owner.items():
                fates[at] = found.get(owner, Fate.LOST)
        return [fates[at] for at in range(len(rows))]

    def _commit(self, rows: Sequence[Row]) -> Mapping[Any, Fate]:
        connection = self._connect()
        try:
            return self._insert(connection, rows)
        except psycopg.OperationalError:  # The connection may have died since it was last used.
            return self._insert(self._connect(), rows)

    def _connect(self) -> psycopg.Connection[Any]:
        if self._connection is None or self._connection.closed:
            parameters: dict[str, Any] = django_connection.get_connection_params() | {
                "cursor_factory": psycopg.Cursor
            }
            self._connection = psycopg.connect(**parameters, autocommit=True)
        return self._connection


def _store_and_count(
    connection: psycopg.Connection[Any], guesses: Sequence[JudgedGuess]
) -> Mapping[Any, Fate]:
    with metrics.COMMIT_SECONDS.time():
        fates = store_guesses(connection, guesses)
    metrics.COMMITS.inc()
    metrics.GUESSES_STORED.inc(list(fates.values()).count(Fate.STORED))
    return fates


writer = Writer(_store_and_count, lambda guess: guess._replace(came_in_time=True))
vote_writer = Writer(store_votes)
