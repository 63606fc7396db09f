"""What can be an assignment."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import SchoolClass
from games.classroom.queries.homework import homework_in, homework_rooms
from games.models import Arena, LmsAssignment, Room


class Work(NamedTuple):
    """One or the other."""

    room: Room | None = None
    arena: Arena | None = None

    @property
    def key(self) -> str:
        """The platform keeps it with the link, and gives it back at each launch."""
        return f"homework-{self.room.pk}" if self.room else f"arena-{self._arena.pk}"

    @property
    def title(self) -> str:
        return str(self.room.plan if self.room else self._arena)

    @property
    def path(self) -> str:
        return reverse("homework", args=[self.room.code]) if self.room else self._arena.get_absolute_url()

    @property
    def deadline(self) -> datetime:
        deadline = homework_in(self.room).deadline if self.room else self._arena.deadline
        assert deadline
        return deadline

    @property
    def _arena(self) -> Arena:
        assert self.arena
        return self.arena


def work_named(school_class: SchoolClass, key: str) -> Work | None:
    """Only the class's own, whatever a link says."""
    kind, _, number = key.partition("-")
    if not number.isdecimal():
        return None
    if kind == "homework" and (room := _homework_of(school_class).filter(pk=number).first()):
        return Work(room=room)
    if kind == "arena" and (arena := school_class.arenas.filter(pk=number).first()):
        return Work(arena=arena)
    return None


def open_work(school_class: SchoolClass) -> list[Work]:
    now = timezone.now()
    rooms = _homework_of(school_class).filter(rounds__deadline__gt=now).distinct().order_by("-pk")
    arenas = school_class.arenas.filter(deadline__gt=now).order_by("-pk")
    return [*(Work(room=room) for room in rooms), *(Work(arena=arena) for arena in arenas)]


def work_of(assignment: LmsAssignment) -> Work:
    return Work(assignment.room, assignment.arena)


def _homework_of(school_class: SchoolClass) -> QuerySet[Room]:
    return homework_rooms().filter(plan__school_class=school_class)
