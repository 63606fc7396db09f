"""More and more small rooms, until verdicts are slow."""

import asyncio

from benchmarks.live.costs import cost_figures
from benchmarks.live.crowd import timed
from benchmarks.live.lesson import playing_classes
from benchmarks.live.run import Run, milliseconds

STEPS_IN_ROOMS = (80, 120, 140, 167)
GUESSES_A_STEP = 3
SECONDS_A_GUESS = 2
SETTLING_SECONDS = 1
SLOW_MS = 100


async def measure(run: Run) -> None:
    pupils, rooms, most = [], 0, 0
    for step in sorted({run.scaled(each) for each in STEPS_IN_ROOMS}):
        pupils += await playing_classes(run, range(rooms, step))
        rooms = step
        await asyncio.sleep(SETTLING_SECONDS)
        before = run.meter.read()
        playing = (pupil.play_steadily(GUESSES_A_STEP, SECONDS_A_GUESS / run.pace) for pupil in pupils)
        _, verdicts = await timed(pupils, playing)
        spent, p99 = run.meter.read() - before, milliseconds(verdicts, 99)
        run.note(**{f"capacity_{len(pupils)}_p99_ms": p99})
        if p99 >= SLOW_MS:
            break
        most = len(pupils)
    run.note(players_in_classes=most, **cost_figures("capacity", "guess", spent, len(verdicts)))
