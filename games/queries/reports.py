"""Who did how much of a lesson or homework, and how well. No query here is made once for each pupil."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Substr

from games.formats import FORMATS
from games.models import Attempt, Room, Round, Seat, Vote
from games.queries.classes import Member, members_of
from guessgame.accounts.models import Player, SchoolClass
from guessgame.core.scoring.race import places
from guessgame.core.scoring.teams import TEAM_NAMES

# Nobody waits for a slow voter, so missing some symbols is no failing.
_SHARE_OF_VOTES_TO_FINISH = 0.5
_ATTEMPT_FIELDS = (
    *("round", "seat", "position", "symbols", "guess_count", "cost_bits"),
    *("score", "charged_symbols"),
)


class Person(NamedTuple):
    """A pupil, or a seat that is no pupil's."""

    id: str
    name: str
    nickname: str


@dataclass
class Part:
    """One person's part in one round."""

    done: int
    out_of: int
    finished: bool
    score: float | None = None
    guesses: int | None = None
    votes_right: int | None = None
    team: str = ""
    place: int | None = None

    @property
    def completion(self) -> float:
        return min(self.done / self.out_of, 1)


@dataclass
class RoundReport:
    round: Round
    results: dict[str, Part] = field(default_factory=dict)  # By person's id; only those who started.
    crowd: Part | None = None

    @property
    def is_vote(self) -> bool:
        return FORMATS[self.round.format].is_vote

    @property
    def is_scripted(self) -> bool:
        """Then nobody has a score or a place, since their questions differed."""
        return FORMATS[self.round.format].is_scripted

    @property
    def source(self) -> str:
        return FORMATS[self.round.format].source or self.round.passage.title

    @property
    def finishers(self) -> int:
        return sum(result.finished for result in self.results.values())

    @property
    def score(self) -> float | None:
        """The room's in a vote, or else the median of those who finished."""
        if self.crowd:
            return self.crowd.score
        scores = [each.score for each in self.results.values() if each.finished and each.score is not None]
        return median(scores) if scores else None

    @property
    def team_scores(self) -> list[tuple[str, float]]:
        scores = defaultdict(list)
        for result in self.results.values():
            if result.team and result.score is not None:
                scores[result.team].append(result.score)
        return sorted(((team, fmean(each)) for team, each in scores.items()), key=lambda pair: pair[1])


@dataclass(frozen=True)
class Row:
    person: Person
    results: list[Part | None]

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
class RoomReport:
    room: Room
    rounds: list[RoundReport]
    people: list[Person]
    person_in_seat: dict[int, Person]

    @property
    def title(self) -> str:
        return str(self.room.competition)

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(person, [each.results.get(person.id) for each in self.rounds]) for person in self.people]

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
    by_room: list[Row]


@dataclass(frozen=True)
class ClassReport:
    people: list[Person]
    rooms: list[RoomReport]

    @cached_property
    def rows(self) -> list[TermRow]:
        # Every room lists the class's pupils first, in this order.
        by_person = [[room.rows[index] for room in self.rooms] for index in range(len(self.people))]
        return [
            TermRow(Row(person, [result for row in rows for result in row.results]), rows)
            for person, rows in zip(self.people, by_person, strict=True)
        ]

    @property
    def completion(self) -> float:
        return _mean(row.total.completion for row in self.rows)


def reported_rooms(teacher: Player) -> QuerySet[Room]:
    return _reported_rooms().filter(competition__teacher=teacher)


def rooms_of_class(school_class: SchoolClass) -> QuerySet[Room]:
    played = Round.objects.values("room")
    return _reported_rooms().filter(competition__school_class=school_class, pk__in=played)


def room_report(room: Room) -> RoomReport:
    class_id = room.competition and room.competition.school_class_id
    return _reports([room], [_person(member) for member in members_of(class_id)] if class_id else [])[0]


def class_report(school_class: SchoolClass) -> ClassReport:
    pupils = [_person(member) for member in members_of(school_class.pk)]
    return ClassReport(pupils, _reports(list(rooms_of_class(school_class).order_by("created_at")), pupils))


def _reported_rooms() -> QuerySet[Room]:
    rooms = Room.objects.filter(kind__in=(Room.Kind.LESSON, Room.Kind.HOMEWORK))
    return rooms.select_related("competition__school_class").order_by("-created_at")


def _person(member: Member) -> Person:
    return Person(f"p{member.pupil_id}", member.name, member.nickname)


def _mean(numbers: Iterable[float]) -> float:
    return fmean(list(numbers) or [0])


def _reports(rooms: Sequence[Room], pupils: list[Person]) -> list[RoomReport]:
    reports = {room.pk: RoomReport(room, [], list(pupils), {}) for room in rooms}
    rounds = {}
    for round_ in Round.objects.filter(room__in=rooms).select_related("passage").order_by("number"):
        rounds[round_.pk] = RoundReport(round_)
        reports[round_.room_id or 0].rounds.append(rounds[round_.pk])
    pupil_with_id = {person.id: person for person in pupils}
    seats = Seat.objects.filter(room__in=rooms, removed=False, is_simulated=False).order_by("name_key")
    people: dict[int, Person] = {}
    teams: dict[int, str] = {}
    for seat in seats.values_list("pk", "room", "pupil", "name", "team", "is_crowd", named=True):
        person = pupil_with_id.get(f"p{seat.pupil}")
        if person is None:
            person = Person(f"s{seat.pk}", seat.name, seat.name)
            if not seat.is_crowd:
                reports[seat.room].people.append(person)
        reports[seat.room].person_in_seat[seat.pk] = people[seat.pk] = person
        teams[seat.pk] = "" if seat.team is None else TEAM_NAMES[seat.team]
    _add_attempts(rounds, people, teams)
    _add_votes(rounds, people)
    for each in rounds.values():
        _give_places(each)
    return list(reports.values())


def _add_attempts(rounds: dict[int, RoundReport], people: dict[int, Person], teams: dict[int, str]) -> None:
    """Of a pupil's two seats in a room, the one that got further counts."""
    started = Attempt.objects.filter(round__in=list(rounds), guess_count__gt=0)
    for attempt in started.order_by("-position", "started_at").values_list(*_ATTEMPT_FIELDS, named=True):
        if attempt.seat not in people:
            continue
        report = rounds[attempt.round]
        is_closed = attempt.score is not None
        finished = attempt.position >= report.round.length or (is_closed and not attempt.charged_symbols)
        score_so_far = attempt.cost_bits / attempt.symbols if attempt.symbols else None
        result = Part(
            done=attempt.position,
            out_of=attempt.position if finished else report.round.length,
            finished=finished,
            score=None if report.is_scripted else attempt.score if is_closed else score_so_far,
            guesses=attempt.guess_count,
            team=teams[attempt.seat] if FORMATS[report.round.format].has_teams else "",
        )
        if report.is_vote:
            report.crowd = result
        else:
            report.results.setdefault(people[attempt.seat].id, result)


def _add_votes(rounds: dict[int, RoundReport], people: dict[int, Person]) -> None:
    for report in (each for each in rounds.values() if each.is_vote and each.crowd):
        reached = report.crowd.done if report.crowd else 0
        # A vote on the symbol still in play is left out: whether it is right would give the symbol away.
        votes = Vote.objects.filter(round=report.round, position__lt=reached)
        answer = Substr("round__passage__text", F("position") + 1, 1)
        counted = votes.values_list("seat").annotate(
            cast=Count("position"), right=Count("position", Q(value=answer))
        )
        out_of = reached if report.round.closed_at else report.round.length
        for seat_id, cast, right in counted.order_by("-cast"):
            if seat_id in people:
                finished = cast >= _SHARE_OF_VOTES_TO_FINISH * out_of
                report.results.setdefault(people[seat_id].id, Part(cast, out_of, finished, votes_right=right))


def _give_places(report: RoundReport) -> None:
    if report.round.closed_at:
        scored = [result for result in report.results.values() if result.score is not None]
        for result, place in zip(scored, places([each.score or 0 for each in scored]), strict=True):
            result.place = place
