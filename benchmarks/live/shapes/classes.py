"""A school: many small rooms, from their staggered starts to their results."""

import asyncio
import time

from benchmarks.live.costs import Phases
from benchmarks.live.crowd import Player, latencies_of
from benchmarks.live.lesson import Lesson, filled_classes
from benchmarks.live.run import Run, milliseconds, p95
from benchmarks.live.shapes.solo import warm_up

ROOMS = 60
STAGGER_SECONDS = 10


async def measure(run: Run) -> None:
    await warm_up(run)
    lessons = await filled_classes(run, range(run.scaled(ROOMS)), length=30)
    pupils = [pupil for lesson in lessons for pupil in lesson.pupils]
    phases, starts, results = Phases(run.meter, pupils), [], []

    async def play(pupil: Player, text: str, start_due: float) -> None:
        await pupil.sit_down(1, text)
        starts.append(time.perf_counter() - start_due)
        phases.note_start()
        last_letter = await pupil.play_steadily(len(pupil.moves), 1 / run.pace)
        phases.note_finish()
        await pupil.fetch_result()
        results.append(time.perf_counter() - last_letter)

    async def teach(lesson: Lesson, delay: float) -> None:
        due = time.perf_counter() + delay
        await asyncio.sleep(delay)
        playing = (play(pupil, lesson.texts[0], due) for pupil in lesson.pupils)
        await asyncio.gather(lesson.start_round(), *playing, lesson.debrief())

    gap = STAGGER_SECONDS / run.pace / len(lessons)
    await asyncio.gather(*(teach(lesson, index * gap) for index, lesson in enumerate(lessons)))
    verdicts = latencies_of(pupils)
    figures = {
        "p50_ms": milliseconds(verdicts, 50),
        "p99_ms": milliseconds(verdicts, 99),
        "start_p95_s": p95(starts),
        "result_p95_s": p95(results),
    }
    run.note(**{f"{run.name}_{key}": value for key, value in figures.items()}, **phases.figures(run.name))
