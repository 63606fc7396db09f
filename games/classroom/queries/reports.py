"""Who did how much of a lesson or homework, and how well. No query here is made once for each pupil."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from math import ceil
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Substr
from django.utils import timezone

from games.accounts.models import Player, SchoolClass
from games.classroom.queries.classes import Member, members_ever_of
from games.models import Attempt, Room, Round, Seat, Vote
from games.rooms.formats import FORMATS
from games.scoring.race import places
from games.scoring.teams import TEAM_NAMES

# Nobody waits for a slow voter, so missing some symbols is no failing.
_SHARE_OF_VOTES_TO_FINISH = 0.5
_ATTEMPT_FIELDS = (
    *("round", "seat", "position", "symbols", "guess_count", "cost_bits"),
    *("score", "charged_symbols", "left_out"),
)


class Person(NamedTuple):
    """A pupil, or a seat that is no pupil's."""

    id: str
    name: str
    nickname: str
    student_id: str = ""
    is_removed: bool = False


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
        return 1 if self.finished else self.done / self.out_of


@dataclass
class RoundReport:
    round: Round
    results: dict[str, Part] = field(default_factory=dict)  # By person's id; only those who started.
    # Every seat's, listed or not. Places and averages come from these, so they stay as the room saw them.
    entries: list[Part] = field(default_factory=list)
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
        scores = [each.score for each in self.entries if each.finished and each.score is not None]
        return median(scores) if scores else None

    @property
    def team_scores(self) -> list[tuple[str, float]]:
        scores = defaultdict(list)
        for result in self.entries:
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

    @property
    def day(self) -> date:
        return timezone.localdate(self.room.created_at)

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

    @property
    def completion(self) -> float:
        return _mean(row.total.completion for row in self.rows if row.total.results)


def reported_rooms(teacher: Player) -> QuerySet[Room]:
    return _reported_rooms().filter(competition__teacher=teacher)


def rooms_of_class(school_class: SchoolClass) -> QuerySet[Room]:
    played = Round.objects.values("room")
    return _reported_rooms().filter(competition__school_class=school_class, pk__in=played)


def room_report(room: Room) -> RoomReport:
    class_id = room.competition and room.competition.school_class_id
    return _reports([room], members_ever_of(class_id) if class_id else [])[0]


def class_report(school_class: SchoolClass) -> ClassReport:
    """Its rows are today's pupils. Each of its rooms lists those of its own day."""
    members = members_ever_of(school_class.pk)
    rooms = _reports(list(rooms_of_class(school_class).order_by("created_at")), members)
    return ClassReport([_person(member) for member in members if not member.is_removed], rooms)


def _reported_rooms() -> QuerySet[Room]:
    return Room.objects.reported().select_related("competition__school_class").order_by("-created_at")


def _person(member: Member) -> Person:
    return Person(f"p{member.pupil_id}", member.name, member.nickname, member.student_id, member.is_removed)


def _mean(numbers: Iterable[float]) -> float:
    return fmean(list(numbers) or [0])


def _reports(rooms: Sequence[Room], members: list[Member]) -> list[RoomReport]:
    reports = {room.pk: RoomReport(room, [], [], {}) for room in rooms}
    rounds = {}
    for round_ in Round.objects.filter(room__in=rooms).select_related("passage").order_by("number"):
        rounds[round_.pk] = RoundReport(round_)
        reports[round_.room_id or 0].rounds.append(rounds[round_.pk])
    pupil_in_place = {place.pk: _person(member) for member in members for place in member.places}
    people: dict[int, Person] = {}
    teams: dict[int, str] = {}
    visitors = defaultdict(list)
    sent_out: dict[int, set[Person | None]] = defaultdict(set)
    seats = Seat.objects.filter(room__in=rooms, is_simulated=False).order_by("name_key")
    for seat in seats.only("room", "pupil", "player", "name", "team", "is_crowd", "removed"):
        report = reports[seat.room_id]
        teams[seat.pk] = "" if seat.team is None else TEAM_NAMES[seat.team]
        person = pupil_in_place.get(seat.pupil_id or 0)
        if person is None and (seat.is_crowd or _is_a_visitors(seat, report.room)):
            person = Person(f"s{seat.pk}", seat.name, seat.name)
            if not (seat.is_crowd or seat.removed):
                visitors[seat.room_id].append((seat.pk, person))
        if person and not seat.removed:
            report.person_in_seat[seat.pk] = people[seat.pk] = person
        else:
            sent_out[seat.room_id].add(person)
    _add_attempts(rounds, people, teams)
    _add_votes(rounds, people)
    for each in rounds.values():
        _give_places(each)
    for report in reports.values():
        gone = sent_out[report.room.pk] - set(report.person_in_seat.values())
        roll = _roll(report, members, visitors[report.room.pk])
        report.people.extend(person for person in roll if person not in gone)
    return list(reports.values())


def _is_a_visitors(seat: Seat, room: Room) -> bool:
    """For a seat that is no pupil's: not if it is the teacher's, or all that is left of an erased pupil."""
    plan = room.competition
    if plan is None:
        return True
    return seat.player_id != plan.teacher_id and not (plan.school_class_id and seat.player_id is None)


def _roll(report: RoomReport, members: list[Member], visitors: list[tuple[int, Person]]) -> list[Person]:
    """Whoever played, and whoever could have. Later comings and goings make no difference."""
    played = {person_id for each in report.rounds for person_id in each.results}
    ended_at = _end_of_play(report)
    pupils = [
        person
        for member in members
        if (person := _person(member)).id in played or member.was_in_class(ended_at or timezone.now())
    ]
    last_seat_id = _last_seat_in_play(report.room) if ended_at and visitors else None
    return pupils + [
        person for seat_id, person in visitors if last_seat_id is None or seat_id <= last_seat_id
    ]


def _end_of_play(report: RoomReport) -> datetime | None:
    """That of the last round, since many lessons are never formally ended. None until then."""
    if report.room.is_self_paced:
        deadline = max((each.round.deadline for each in report.rounds if each.round.deadline), default=None)
        return deadline if deadline and deadline < timezone.now() else None
    if report.is_in_play:
        return None
    return max(
        (each.round.closed_at for each in report.rounds if each.round.closed_at), default=report.room.ended_at
    )


def _last_seat_in_play(room: Room) -> int | None:
    """Seats are numbered as they are taken, so any after this one came when the playing was over."""
    if room.is_self_paced:
        return None
    dealt_in = Exists(Attempt.objects.filter(seat=OuterRef("pk")))
    voted = Exists(Vote.objects.filter(seat=OuterRef("pk")))
    return room.seats.filter(dealt_in | voted).order_by("pk").values_list("pk", flat=True).last()


def _add_attempts(rounds: dict[int, RoundReport], people: dict[int, Person], teams: dict[int, str]) -> None:
    """Of a pupil's two seats in a room, the one that got further counts."""
    started = Attempt.objects.filter(round__in=list(rounds), guess_count__gt=0)
    for attempt in started.order_by("-position", "started_at").values_list(*_ATTEMPT_FIELDS, named=True):
        if attempt.seat not in teams:
            continue
        report = rounds[attempt.round]
        is_closed = attempt.score is not None
        finished = attempt.position >= report.round.length or (is_closed and not attempt.charged_symbols)
        score_so_far = attempt.cost_bits / attempt.symbols if attempt.symbols else None
        result = Part(
            done=attempt.position,
            out_of=report.round.length,
            finished=finished,
            score=None if report.is_scripted else attempt.score if is_closed else score_so_far,
            guesses=attempt.guess_count,
            team=teams[attempt.seat] if FORMATS[report.round.format].has_teams else "",
        )
        if report.is_vote:
            report.crowd = result
            continue
        if not attempt.left_out:
            report.entries.append(result)
        if attempt.seat in people:
            report.results.setdefault(people[attempt.seat].id, result)


def _add_votes(rounds: dict[int, RoundReport], people: dict[int, Person]) -> None:
    for report in (each for each in rounds.values() if each.is_vote and each.crowd):
        reached = report.crowd.done if report.crowd else 0
        # A vote on the symbol still in play is left out: whether it is right would give the symbol away.
        votes = Vote.objects.filter(round=report.round, position__lt=reached)
        answer = Substr("round__passage__text", F("position") + 1, 1)
        child = Coalesce(
            "seat__pupil__merged_into", "seat__pupil", -F("seat"), output_field=BigIntegerField()
        )
        # By child, since one who changed devices voted from two seats.
        counted = (
            votes.filter(seat__removed=False)
            .values_list(child)
            .annotate(
                a_seat=Min("seat"),
                cast=Count("position", distinct=True),
                right=Count("position", Q(value=answer), distinct=True),
            )
        )
        letters = reached if report.round.closed_at else report.round.length
        needed = ceil(_SHARE_OF_VOTES_TO_FINISH * letters)
        for _, seat_id, cast, right in counted:
            if seat_id in people:
                report.results[people[seat_id].id] = Part(cast, needed, cast >= needed, votes_right=right)


def _give_places(report: RoundReport) -> None:
    if report.round.closed_at:
        scored = [result for result in report.entries if result.score is not None]
        for result, place in zip(scored, places([each.score or 0 for each in scored]), strict=True):
            result.place = place
