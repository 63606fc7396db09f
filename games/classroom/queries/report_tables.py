"""What a report holds, and the figures that follow from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from django.utils import timezone

from games.classroom.queries.exit_questions import Tally
from games.models import AskedQuestion, Room, Round
from games.play.queries.rounds import game_of
from games.rooms.formats.format import Format
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.standings import final_points
from games.rules.game import Game
from games.scoring.teams import team_means


class Person(NamedTuple):
    """A pupil, or a seat that is no pupil's."""

    id: str
    name: str
    nickname: str
    student_id: str = ""
    is_removed: bool = False
    pupil_id: int | None = None


@dataclass
class Part:
    """One person's part in one round."""

    done: int
    out_of: int
    finished: bool
    score: float | None = None
    points: int | None = None
    guesses: int | None = None
    votes_right: int | None = None
    team: str = ""
    place: int | None = None

    @property
    def completion(self) -> float:
        return 1 if self.finished else self.done / self.out_of


@dataclass
class RoundReport:
    round: Round
    results: dict[str, Part] = field(default_factory=dict)  # By person's id; only those who started.
    # Every seat's, listed or not. Places and averages come from these, so they stay as the room saw them.
    entries: list[Part] = field(default_factory=list)
    crowd: Part | None = None

    @property
    def format(self) -> Format:
        return FORMATS[self.round.format]

    @cached_property
    def game(self) -> Game:
        return game_of(self.round)

    @property
    def source(self) -> str:  # Not translated.
        """For exports."""
        passage = self.round.passage
        label = " (model-written)" if passage.is_model_written else ""
        return self.format.source or f"{passage.title}{label}"

    @property
    def finishers(self) -> int:
        return sum(result.finished for result in self.results.values())

    @property
    def score(self) -> float | None:
        """The room's in a vote, or else the median of those who finished."""
        if self.crowd:
            return self.crowd.score
        scores = [each.score for each in self.entries if each.finished and each.score is not None]
        return median(scores) if scores else None

    @property
    def points(self) -> int | None:
        """What `score` comes to."""
        if self.crowd:
            return self.crowd.points
        return None if self.score is None else final_points(self.game, self.score)

    @property
    def team_points(self) -> list[tuple[str, int]]:
        """Only once the round is over, since until then a team's members have played different amounts."""
        scores = self.team_scores if self.round.closed_at else []
        return [(team, final_points(self.game, score)) for team, score in scores]

    @property
    def team_scores(self) -> list[tuple[str, float]]:
        means = team_means(
            (each.team, each.score) for each in self.entries if each.team and each.score is not None
        )
        return sorted(means.items(), key=lambda pair: pair[1])


@dataclass(frozen=True)
class Row:
    person: Person
    results: list[Part | None]
    exit_choice: int | None = None

    @property
    def exit_letter(self) -> str | None:
        return None if self.exit_choice is None else AskedQuestion.LETTERS[self.exit_choice]

    @property
    def started(self) -> int:
        return sum(result is not None for result in self.results)

    @property
    def finished(self) -> int:
        return sum(result.finished for result in self.results if result)

    @property
    def finished_all(self) -> bool:
        return 0 < self.finished == len(self.results)

    @property
    def completion(self) -> float:
        return _mean(result.completion if result else 0 for result in self.results)


@dataclass(frozen=True)
class ExitReport:
    question: AskedQuestion
    choices: dict[str, int]  # By person.

    @property
    def tally(self) -> Tally:
        return Tally.of(self.question, self.choices.values())


@dataclass(frozen=True)
class RoomReport:
    room: Room
    rounds: list[RoundReport]
    people: list[Person]
    person_in_seat: dict[int, Person]
    exit: ExitReport | None = None

    @property
    def title(self) -> str:
        return str(self.room.plan)

    @cached_property
    def day(self) -> date:
        return timezone.localdate(self.room.created_at)

    @cached_property
    def rows(self) -> list[Row]:
        choices = self.exit.choices if self.exit else {}
        return [
            Row(person, [each.results.get(person.id) for each in self.rounds], choices.get(person.id))
            for person in self.people
        ]

    @property
    def took_part(self) -> int:
        return sum(row.started > 0 for row in self.rows)

    @property
    def finished_all(self) -> int:
        return sum(row.finished_all for row in self.rows)

    @property
    def completion(self) -> float:
        return _mean(row.completion for row in self.rows)

    @property
    def is_in_play(self) -> bool:
        return any(each.round.closed_at is None for each in self.rounds)


@dataclass(frozen=True)
class TermRow:
    total: Row
    by_room: list[Row | None]  # None where they were not in the class.


@dataclass(frozen=True)
class ClassReport:
    people: list[Person]
    rooms: list[RoomReport]

    @cached_property
    def rows(self) -> list[TermRow]:
        in_rooms = [{row.person.id: row for row in room.rows} for room in self.rooms]
        by_person = [[rows.get(person.id) for rows in in_rooms] for person in self.people]
        return [
            TermRow(Row(person, [result for row in rows if row for result in row.results]), rows)
            for person, rows in zip(self.people, by_person, strict=True)
        ]

    @cached_property
    def unidentified(self) -> list[Person]:
        """Those with no student ID, or with one that another has too."""
        holders = Counter(person.student_id for person in self.people)
        return [person for person in self.people if not person.student_id or holders[person.student_id] > 1]

    @property
    def identified(self) -> list[TermRow]:
        left_out = set(self.unidentified)
        return [row for row in self.rows if row.total.person not in left_out]

    @property
    def completion(self) -> float:
        return _mean(row.total.completion for row in self.rows if row.total.results)


def _mean(numbers: Iterable[float]) -> float:
    return fmean(list(numbers) or [0])
