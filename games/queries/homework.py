"""Reading homework: what a pupil still has to do, and who has done it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from games.models import Attempt, Room, Round
from games.queries.plans import guessed_text
from games.queries.reports import room_report
from guessgame.accounts.models import Pupil
from guessgame.core.rules.mode import Mode
from guessgame.core.rules.registry import MODES


@dataclass(frozen=True)
class Task:
    """One round, and one pupil's go at it if they have begun."""

    round: Round
    attempt: Attempt | None

    @property
    def mode(self) -> Mode:
        return MODES[self.round.mode]

    @property
    def is_done(self) -> bool:
        return self.attempt is not None and self.attempt.position >= self.round.length

    @property
    def can_be_played(self) -> bool:
        has_result = self.attempt is not None and self.attempt.closed_at is not None
        return not (has_result or is_overdue(self.round))


@dataclass(frozen=True)
class Progress:
    name: str
    tasks: list[Task]

    @property
    def done(self) -> int:
        return sum(task.is_done for task in self.tasks)

    @property
    def has_begun(self) -> bool:
        return any(task.attempt for task in self.tasks)

    @property
    def is_complete(self) -> bool:
        return self.done == len(self.tasks)

    @property
    def next_task(self) -> Task | None:
        return next((task for task in self.tasks if task.can_be_played), None)


@dataclass(frozen=True)
class Homework:
    room: Room
    rounds: list[Round]

    @property
    def deadline(self) -> datetime | None:
        return self.rounds[0].deadline

    @property
    def is_overdue(self) -> bool:
        return is_overdue(self.rounds[0])

    def progress(self, name: str, attempts: list[Attempt]) -> Progress:
        by_round = {attempt.round_id: attempt for attempt in attempts}
        return Progress(name, [Task(round_, by_round.get(round_.pk)) for round_ in self.rounds])


class SetPassage(NamedTuple):
    round: Round
    mode: Mode
    guessed: str
    can_be_swapped: bool


def is_overdue(round_: Round) -> bool:
    return round_.deadline is not None and round_.deadline < timezone.now()


def homework_rooms() -> QuerySet[Room]:
    return Room.objects.filter(kind=Room.Kind.HOMEWORK).select_related("competition__school_class")


def homework_in(room: Room) -> Homework:
    return Homework(room, list(room.rounds.order_by("number")))


def own_progress(homework: Homework, player_id: int) -> Progress:
    attempts = Attempt.objects.filter(round__room=homework.room, seat__player=player_id)
    return homework.progress("You", list(attempts))


def is_expected(room: Room, player_id: int) -> bool:
    """Whether the player is in the class, or has already taken this homework up."""
    in_class = Pupil.objects.filter(player=player_id, school_class__competitions__rooms=room)
    return in_class.exists() or room.seats.filter(player=player_id).exists()


def set_for_pupil(player_id: int, class_id: int | None) -> list[tuple[Homework, Progress]]:
    """What is still open, soonest first; then what has closed, latest first."""
    rooms = homework_rooms().filter(competition__school_class__pupils__player=player_id)
    if class_id:
        rooms = rooms.filter(competition__school_class=class_id)
    everything = [homework_in(room) for room in rooms.alias(due=Max("rounds__deadline")).order_by("due")]
    still_open = [homework for homework in everything if not homework.is_overdue]
    closed = [homework for homework in reversed(everything) if homework.is_overdue]
    return [(homework, own_progress(homework, player_id)) for homework in still_open + closed]


def completion_list(homework: Homework) -> list[Progress]:
    """For the teacher alone, since it has their labels. Pupils who never opened the link are in it too."""
    report, attempts = room_report(homework.room), defaultdict(list)
    # The furthest go at a round comes last, so it is the one that `progress` keeps.
    for attempt in Attempt.objects.filter(round__room=homework.room).order_by("position"):
        attempts[report.person_in_seat.get(attempt.seat_id or 0)].append(attempt)
    return [homework.progress(person.name, attempts[person]) for person in report.people]


def set_passages(room: Room) -> list[SetPassage]:
    """For the teacher alone."""
    rounds = (
        room.rounds.select_related("passage__corpus").annotate(begun=Count("attempts")).order_by("number")
    )
    return [
        SetPassage(
            round_,
            MODES[round_.mode],
            guessed_text(round_.passage, MODES[round_.mode], round_.length),
            can_be_swapped=not round_.begun and round_.stage_id is not None,
        )
        for round_ in rounds
    ]
