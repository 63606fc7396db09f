"""What a shape is given: the running site, its size, and somewhere to put its figures.

Players fetch what the pages fetch, and take their waits from the pages' scripts. Every lesson has its
console and projector open, and one pupil who polls. Classes are seated before the timing starts. Solo
visitors have an empty cache and an address each. All share HTTP connections, as behind a proxy.

A wait is timed from when its request was due, so a stall cannot hide. A guess's cost is taken while there
are only guesses, and is subtracted from the periods of starts and of results. In the download, all the
pupils of a round have the same guesses. Each shape prints its web process's id, for a profiler.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import numpy as np
from django.db.models import Count

from benchmarks.live.browser import http_to
from benchmarks.live.costs import Meter
from benchmarks.live.crowd import Player
from games.models import Guess


@dataclass
class Run:
    name: str
    meter: Meter
    note: Callable[..., None]
    scale: float
    pace: float
    hall_players: int
    with_model: bool
    sessions: list = field(default_factory=list)  # One for each web process.
    players: list[Player] = field(default_factory=list)

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def new_player(self, network: int = 0, **options: bool) -> Player:
        """Web processes take turns, so every room is split among them."""
        self.players.append(Player(self.sessions[len(self.players) % len(self.sessions)], network, **options))
        return self.players[-1]

    @asynccontextmanager
    async def connected_to(self, urls: list[str]) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            self.sessions = [await stack.enter_async_context(http_to(url)) for url in urls]
            try:
                yield
            finally:
                await asyncio.gather(*(player.close() for player in self.players))

    def guesses_lost(self) -> int:
        heard = {player.attempt: player.acknowledged for player in self.players if player.attempt}
        counts = Guess.objects.filter(attempt__in=heard).values_list("attempt").annotate(Count("seq"))
        stored = {str(attempt): count for attempt, count in counts}
        return sum(max(0, count - stored.get(attempt, 0)) for attempt, count in heard.items())


def milliseconds(seconds: list[float], percentile: int) -> float:
    return round(1000 * float(np.percentile(seconds, percentile)), 1)


def p95(seconds: list[float]) -> float:
    return round(float(np.percentile(seconds, 95)), 2)
