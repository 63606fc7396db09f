"""One writer a process: guesses that arrive during a commit all go in the next one."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from uuid import UUID

import psycopg
from django.db import connection as django_connection

from games.actions.guesses import JudgedGuess, store_guesses

logger = logging.getLogger(__name__)


class Fate(Enum):
    STORED = auto()
    LOST = auto()  # To another connection's guess, or to the end of the round.
    FAILED = auto()  # It may or may not be stored; a resend finds out.


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="guess-writer")
        # Its own connection, so that a crowd of page requests cannot starve it.
        self._connection: psycopg.Connection[tuple[UUID]] | None = None
        self._waiting: list[tuple[JudgedGuess, asyncio.Future[Fate]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def store(self, guess: JudgedGuess) -> Fate:
        """Returns after the commit."""
        fate: asyncio.Future[Fate] = asyncio.get_running_loop().create_future()
        self._waiting.append((guess, fate))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await fate

    def disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            guesses, futures = zip(*self._take_batch(), strict=True)
            fates = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, guesses)
            for future, fate in zip(futures, fates, strict=True):
                if not future.cancelled():
                    future.set_result(fate)

    def _take_batch(self) -> list[tuple[JudgedGuess, asyncio.Future[Fate]]]:
        """One guess an attempt. A second connection's rival waits for the next commit, and loses there."""
        batch: dict[UUID, tuple[JudgedGuess, asyncio.Future[Fate]]] = {}
        self._waiting = [
            entry for entry in self._waiting if batch.setdefault(entry[0].attempt_id, entry) is not entry
        ]
        return list(batch.values())

    def _commit(self, guesses: Sequence[JudgedGuess], *, retry_singly: bool = True) -> list[Fate]:
        try:
            connection = self._connect()
        except psycopg.Error as error:
            logger.error("Guesses cannot be stored, because the database is out of reach: %s", error)
            return [Fate.FAILED] * len(guesses)
        try:
            stored = store_guesses(connection, guesses)
        except Exception:
            if retry_singly:
                return [fate for guess in guesses for fate in self._commit([guess], retry_singly=False)]
            logger.exception("A guess of attempt %s could not be stored", guesses[0].attempt_id)
            return [Fate.FAILED]
        return [Fate.STORED if guess.attempt_id in stored else Fate.LOST for guess in guesses]

    def _connect(self) -> psycopg.Connection[tuple[UUID]]:
        if self._connection is None or self._connection.closed:
            self._connection = psycopg.connect(**django_connection.get_connection_params(), autocommit=True)
        return self._connection


writer = Writer()
