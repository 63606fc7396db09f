"""Sends the `room` messages of all a process's rooms, a few at a time: a burst would hold up verdicts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic

from games.live.bulletin import Bulletin, Viewer
from games.live.giving_way import loop_caught_up
from games.live.shared_tasks import shared_task

logger = logging.getLogger(__name__)

Send = Callable[[str], Awaitable[None]]

URGENT_SOCKETS_A_SLICE = 25
ROUTINE_SOCKETS_A_SLICE = 4
SECONDS_BETWEEN_SLICES = 0.01


@dataclass(eq=False, slots=True)
class Watcher:
    send: Send
    viewer: Viewer
    player_id: int | None
    told: Bulletin
    is_showing: bool = True
    told_at: float = field(default_factory=monotonic)


class Courier:
    """A watcher who is still waiting keeps their place, and gets only the latest."""

    def __init__(self) -> None:
        self._urgent: dict[Watcher, Bulletin] = {}
        self._routine: dict[Watcher, Bulletin] = {}
        self.task: asyncio.Task[None] | None = None

    def carry(self, bulletin: Bulletin, watcher: Watcher, is_urgent: bool) -> None:
        if is_urgent or watcher in self._urgent:
            self._routine.pop(watcher, None)
            self._urgent[watcher] = bulletin
        else:
            self._routine[watcher] = bulletin
        if self.task is None or self.task.done():
            self.task = shared_task(self._run())

    def forget(self, watcher: Watcher) -> None:
        self._urgent.pop(watcher, None)
        self._routine.pop(watcher, None)

    async def _run(self) -> None:
        while self._urgent or self._routine:
            await _deliver(self._urgent, URGENT_SOCKETS_A_SLICE)
            await _deliver(self._routine, ROUTINE_SOCKETS_A_SLICE)
            await asyncio.sleep(SECONDS_BETWEEN_SLICES)
            await loop_caught_up()  # What a message sets off, such as fetching a result, costs far more.


async def _deliver(waiting: dict[Watcher, Bulletin], most: int) -> None:
    for watcher in list(islice(waiting, most)):
        if bulletin := waiting.pop(watcher, None):
            watcher.told, watcher.told_at = bulletin, monotonic()
            try:
                await watcher.send(bulletin.message_for(watcher.viewer, watcher.player_id))
            except Exception:
                logger.exception("Room %s could not be sent", bulletin.view.room.pk)


courier = Courier()
