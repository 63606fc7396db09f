"""A lesson of simulated pupils, with its teacher's console and its projector."""

import asyncio

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from benchmarks.live.crowd import USUAL_MISSES, Player
from benchmarks.live.run import Run
from games.accounts.actions import create_guest
from games.accounts.models import SchoolClass
from games.classroom.actions.lessons import open_lesson
from games.classroom.actions.plans import create_plan, ready_to_play
from games.live.database import in_thread
from games.models import PlannedRound
from games.rooms.actions.seating import Arrival, take_seats

CLASS_SIZE = 30
ROOMS_AT_AN_ADDRESS = 10
ROOMS_FILLED_AT_ONCE = 20


def new_class() -> SchoolClass:
    teacher = create_guest()
    teacher.is_teacher, teacher.registered_at = True, timezone.now()
    teacher.save()
    return SchoolClass.objects.create(teacher=teacher, name="Simulated class")


def teacher_of(run: Run, school_class: SchoolClass, network: int = 0) -> Player:
    client, teacher = Client(), run.new_player(network)
    client.force_login(school_class.teacher, "django.contrib.auth.backends.ModelBackend")
    teacher.cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    return teacher


class Lesson:
    def __init__(self, run: Run, *rounds: dict, school_class: SchoolClass | None = None, network: int = 0):
        school_class = school_class or new_class()
        planned = [PlannedRound(mode="letters", **each) for each in rounds]
        plan = create_plan(school_class.teacher, school_class, "Load", planned)
        with transaction.atomic():
            self.stages = [ready_to_play(stage) for stage in plan.stages.all()]
        self.texts = [stage.passage.text[: stage.length] for stage in self.stages]
        self.room = open_lesson(plan, rehearsal=False)
        self.round_number = 0
        self.host, self.projector = teacher_of(run, school_class, network), run.new_player(network)
        self.pupils: list[Player] = []
        self._console, self._screen = f"/console/{self.room.pk}/", f"/screen/{self.room.screen_key}/"

    @property
    def text(self) -> str:
        return self.texts[self.round_number - 1]

    async def open(self) -> None:
        await self.host.visit(self._console)
        await self.host.dial({"type": "host", "lesson": self.room.pk})
        await self.host.visit(f"{self._console}guide/")
        await self.projector.visit(self._screen)
        await self.projector.dial({"type": "project"}, f"?screen={self.room.screen_key}")
        await self.projector.visit(f"{self._screen}joining/")

    async def fill(self) -> None:
        """Through the back door, which is quicker. The hall times the front one."""
        await self.open()
        seats = await in_thread(take_seats, [Arrival(None)] * len(self.pupils), self.room.code)
        for pupil, seated in zip(self.pupils, seats, strict=True):
            pupil.cookies[settings.SESSION_COOKIE_NAME] = seated.new_session_key
        await asyncio.gather(*(pupil.watch(self.room.code) for pupil in self.pupils))

    async def start_round(self) -> None:
        stage = self.stages[self.round_number]
        await self.host.submit(f"{self._console}start/", stage=stage.pk, round=self.round_number)
        self.round_number += 1

    async def sit_down(self, misses: tuple[int, ...] = USUAL_MISSES) -> None:
        await asyncio.gather(*(pupil.sit_down(self.round_number, self.text, misses) for pupil in self.pupils))

    async def end_round(self) -> None:
        await self.host.submit(f"{self._console}end-round/", round=self.round_number)

    async def debrief(self) -> None:
        await self.projector.until(lambda: '"phase":"podium"' in self.projector.room)
        await asyncio.gather(
            self.host.visit(f"{self._console}guide/"), self.projector.visit(f"{self._screen}debrief/")
        )


async def filled_classes(run: Run, numbers: range, length: int) -> list[Lesson]:
    """In each, one pupil has no socket."""
    lessons = []
    for number in numbers:
        network = number // ROOMS_AT_AN_ADDRESS
        lesson = Lesson(run, {"length": length}, network=network)
        lesson.pupils = [run.new_player(network, has_socket=seat > 0) for seat in range(CLASS_SIZE)]
        lessons.append(lesson)
    for first in range(0, len(lessons), ROOMS_FILLED_AT_ONCE):
        await asyncio.gather(*(lesson.fill() for lesson in lessons[first : first + ROOMS_FILLED_AT_ONCE]))
    return lessons


async def playing_classes(run: Run, numbers: range) -> list[Player]:
    """The pupils of classes that have begun a round too long to finish."""
    lessons = await filled_classes(run, numbers, length=100)
    for lesson in lessons:
        await lesson.start_round()
    await asyncio.gather(*(lesson.sit_down() for lesson in lessons))
    return [pupil for lesson in lessons for pupil in lesson.pupils]
