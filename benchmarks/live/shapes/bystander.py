"""Classes that play on while something heavy or stuck happens elsewhere."""

import asyncio
import os
import random
import time
from collections.abc import Awaitable

from psycopg import AsyncConnection

from benchmarks.live.costs import cost_figures
from benchmarks.live.crowd import Player, timed
from benchmarks.live.lesson import Lesson, playing_classes
from benchmarks.live.run import Run, milliseconds

ROOMS = 5
HALL_PLAYERS = 2000
HALL_GUESSES = 20
LOCKED_SECONDS = 10


async def measure(run: Run) -> None:
    stuck, *bystanders = await playing_classes(run, range(run.scaled(ROOMS)))
    hall = Lesson(run, {"length": 100}, network=1)
    hall.pupils = [run.new_player(2 + seat // 300) for seat in range(run.scaled(HALL_PLAYERS))]
    await hall.fill()
    await hall.start_round()
    await hall.sit_down()
    await asyncio.gather(*(pupil.play_steadily(HALL_GUESSES, 0) for pupil in hall.pupils))

    locked = await _p99_during(_hold_row_of(stuck, LOCKED_SECONDS / run.pace), bystanders)
    ending = await _p99_during(_end(run, hall), bystanders)
    run.note(bystander_locked_p99_ms=locked, bystander_ending_p99_ms=ending)
    run.note(bystander_p99_ms=max(locked, ending))


async def _p99_during(trouble: Awaitable[None], bystanders: list[Player]) -> float:
    """At a guess a second each."""
    task = asyncio.ensure_future(trouble)

    async def play(player: Player) -> None:
        due = time.perf_counter() + random.random()
        while not task.done() and len(player.moves) > 1:
            await asyncio.sleep(due - time.perf_counter())
            await player.guess(due)
            due += 1
        await player.answered()

    _, verdicts = await timed(bystanders, [task, *map(play, bystanders)])
    return milliseconds(verdicts, 99)


async def _hold_row_of(player: Player, seconds: float) -> None:
    player.expected_errors.append("unavailable")
    async with await AsyncConnection.connect(os.environ["DATABASE_URL"]) as database:
        await database.execute("SELECT FROM games_attempt WHERE id = %s FOR UPDATE", [player.attempt])
        await player.guess(time.perf_counter())
        await asyncio.sleep(seconds)
    await player.answered()


async def _end(run: Run, hall: Lesson) -> None:
    """Until everyone has their result."""

    async def see_result(pupil: Player) -> None:
        await pupil.until(lambda: '"phase":"podium"' in pupil.room)
        await pupil.visit(f"/rounds/{pupil.attempt}/result/")

    before = run.meter.read()
    await asyncio.gather(hall.end_round(), hall.debrief(), *map(see_result, hall.pupils))
    run.note(**cost_figures("bystander", "ending", run.meter.read() - before))
