"""A hall does everything at the same moment, so what waits for the database is done in one go."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from time import monotonic
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

from games.live.database import in_thread
from games.live.shared_tasks import shared_task

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

LARGEST_BATCH = 500
# Without a rest, batches would follow each other with an item or two in each, and save nothing.
REST_FOR_EACH_SECOND_WORKED = 4


class Batches(Generic[Item, Outcome]):
    """Items that arrive while one batch is being worked on all go in the next. Alone, an item goes at once.

    `work` takes a list of items and whatever they share, such as a room, and gives an outcome for each.
    """

    def __init__(
        self,
        work: Callable[..., Sequence[Outcome]],
        run: Callable[..., Awaitable[Sequence[Outcome]]] = in_thread,
        longest_rest_seconds: float = 0.4,
        shortest_rest_seconds: float = 0,
        largest: int = LARGEST_BATCH,
    ) -> None:
        self._work, self._run, self._longest_rest_seconds = work, run, longest_rest_seconds
        self._shortest_rest_seconds, self._largest = shortest_rest_seconds, largest
        self._waiting: dict[tuple[Hashable, ...], list[tuple[Item, asyncio.Future[Outcome]]]] = {}
        self._draining: dict[tuple[Hashable, ...], asyncio.Task[None]] = {}

    def __call__(self, item: Item, *shared: Hashable) -> asyncio.Future[Outcome]:
        if shared not in self._draining or self._draining[shared].done():
            self._waiting[shared] = []
            self._draining[shared] = shared_task(self._drain(shared))
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting[shared].append((item, outcome))
        return outcome

    async def _drain(self, shared: tuple[Hashable, ...]) -> None:
        waiting = self._waiting[shared]
        try:
            while batch := waiting[: self._largest]:
                del waiting[: self._largest]
                began = monotonic()
                await self._settle(batch, shared)
                if len(waiting) < self._largest:
                    rest = max(
                        REST_FOR_EACH_SECOND_WORKED * (monotonic() - began), self._shortest_rest_seconds
                    )
                    await asyncio.sleep(min(rest, self._longest_rest_seconds))
        finally:
            del self._waiting[shared], self._draining[shared]

    async def _settle(
        self, batch: list[tuple[Item, asyncio.Future[Outcome]]], shared: tuple[Hashable, ...]
    ) -> None:
        try:
            outcomes = await self._run(self._work, [item for item, _ in batch], *shared)
        except Exception as error:
            # One bad item must take no other with it. An outage would fail each of them, slowly.
            if len(batch) > 1 and not isinstance(error, OperationalError | InterfaceError):
                for entry in batch:
                    await self._settle([entry], shared)
                return
            for _, future in batch:
                if not future.cancelled():
                    future.set_exception(error)
        else:
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if not future.cancelled():
                    future.set_result(outcome)
