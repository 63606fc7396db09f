"""A teacher downloads everything that a large class did in a year."""

import asyncio
import time

from django.db import connection

from benchmarks.copying import play_all_alike
from benchmarks.live.costs import cost_figures
from benchmarks.live.lesson import Lesson, new_class, teacher_of
from benchmarks.live.run import Run
from games.accounts.models import SchoolClass
from games.classroom.actions.lessons import start_stage
from games.models import Guess
from games.rooms.actions.hosting import end_lesson
from games.rooms.actions.rooms import close_room_round
from games.rooms.queries.rooms import current_round

PUPILS = 300
LESSONS = 13
ROUNDS_A_LESSON = 3


async def measure(run: Run) -> None:
    name = f"Simulated year of {run.scaled(PUPILS)}"
    school_class = SchoolClass.objects.filter(name=name).first() or await _year_of_play(run, name)
    teacher, (web,) = teacher_of(run, school_class), run.meter.web
    idle_bytes = most_bytes = web.memory_info().rss

    async def download() -> tuple[float, float, int]:
        began = time.perf_counter()
        address = f"/classes/{school_class.pk}/download/"
        async with teacher.http.get(address, headers=teacher.headers, raise_for_status=True) as response:
            assert await response.content.readexactly(2) == b"PK"
            first_byte = time.perf_counter() - began
            size = sum([len(chunk) async for chunk in response.content.iter_any()])
        return first_byte, time.perf_counter() - began, size

    before, task = run.meter.read(), asyncio.create_task(download())
    while not task.done():
        await asyncio.wait([task], timeout=0.1)
        most_bytes = max(most_bytes, web.memory_info().rss)
    first_byte, seconds, size = task.result()
    run.note(
        class_download_s=round(seconds, 1),
        class_download_first_byte_s=round(first_byte, 1),
        class_download_mb=round(size / 1e6, 1),
        class_download_memory_mb=round((most_bytes - idle_bytes) / 1e6),
        **cost_figures("class", "download", run.meter.read() - before),
    )
    guesses = Guess.objects.filter(attempt__round__room__plan__school_class=school_class)
    run.note(class_download_guesses=guesses.count())


async def _year_of_play(run: Run, name: str) -> SchoolClass:
    school_class, pupils = new_class(), [run.new_player() for _ in range(run.scaled(PUPILS))]
    for _ in range(LESSONS):
        lesson = Lesson(run, *[{"length": 100}] * ROUNDS_A_LESSON, school_class=school_class)
        await asyncio.gather(*(pupil.take_seat(lesson.room.code) for pupil in pupils))
        await asyncio.to_thread(_play_through, lesson)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    # Named last, so that a kept data directory never offers half a year.
    SchoolClass.objects.filter(pk=school_class.pk).update(name=name)
    return school_class


def _play_through(lesson: Lesson) -> None:
    for stage in lesson.stages:
        start_stage(lesson.room, stage)
        round_ = current_round(lesson.room.pk)
        play_all_alike(round_)
        close_room_round(lesson.room.pk, round_.number)
    end_lesson(lesson.room)
    connection.close()
