"""Reports of lessons and homework, and who is on their rolls. No query is made once for each pupil."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Player, SchoolClass
from games.classroom.queries.classes import Member, members_ever_of
from games.classroom.queries.plans import own_plans
from games.classroom.queries.report_results import add_results
from games.classroom.queries.report_tables import ClassReport, ExitReport, Person, RoomReport, RoundReport
from games.models import AskedQuestion, Attempt, ExitAnswer, Room, Round, Seat, Vote


def reported_rooms(teacher: Player) -> QuerySet[Room]:
    return _reported_rooms().filter(plan__in=own_plans(teacher.pk))


def rooms_of_class(school_class: SchoolClass) -> QuerySet[Room]:
    played = Round.objects.values("room")
    return _reported_rooms().filter(plan__school_class=school_class, pk__in=played)


def room_report(room: Room) -> RoomReport:
    class_id = room.plan and room.plan.school_class_id
    return _reports([room], members_ever_of(class_id) if class_id else [])[0]


def class_report(school_class: SchoolClass) -> ClassReport:
    """Its rows are today's pupils. Each of its rooms lists those of its own day."""
    members = members_ever_of(school_class.pk)
    rooms = _reports(list(rooms_of_class(school_class).order_by("created_at")), members)
    return ClassReport([_person(member) for member in members if not member.is_removed], rooms)


def _reported_rooms() -> QuerySet[Room]:
    return Room.objects.reported().select_related("plan__school_class").order_by("-created_at")


def _person(member: Member) -> Person:
    pupil_id = member.pupil_id
    return Person(
        f"p{pupil_id}", member.name, member.nickname, member.student_id, member.is_removed, pupil_id
    )


def _reports(rooms: Sequence[Room], members: list[Member]) -> list[RoomReport]:
    exits = {each.room_id: ExitReport(each, {}) for each in AskedQuestion.objects.filter(room__in=rooms)}
    reports = {room.pk: RoomReport(room, [], [], {}, exits.get(room.pk)) for room in rooms}
    rounds = {}
    for round_ in Round.objects.filter(room__in=rooms).select_related("passage__corpus").order_by("number"):
        rounds[round_.pk] = RoundReport(round_)
        reports[round_.room_id or 0].rounds.append(rounds[round_.pk])
    pupil_in_place = {place.pk: _person(member) for member in members for place in member.places}
    people: dict[int, Person] = {}
    visitors = defaultdict(list)
    sent_out: dict[int, set[Person | None]] = defaultdict(set)
    seats = Seat.objects.filter(room__in=rooms, is_simulated=False).order_by("name_key")
    for seat in seats.only("room", "pupil", "player", "name", "is_crowd", "removed"):
        report = reports[seat.room_id]
        person = pupil_in_place.get(seat.pupil_id or 0)
        if person is None and (seat.is_crowd or _is_a_visitors(seat, report.room)):
            person = Person(f"s{seat.pk}", seat.name, seat.name)
            if not (seat.is_crowd or seat.removed):
                visitors[seat.room_id].append((seat.pk, person))
        if person and not seat.removed:
            report.person_in_seat[seat.pk] = people[seat.pk] = person
        else:
            sent_out[seat.room_id].add(person)
    add_results(rounds, people)
    # Of a pupil's answers from two seats, the later stands.
    answers = ExitAnswer.objects.filter(question__room__in=list(exits)).order_by("made_at")
    for room_id, seat_id, choice in answers.values_list("question__room", "seat", "choice"):
        if seat_id in people:
            exits[room_id].choices[people[seat_id].id] = choice
    for report in reports.values():
        gone = sent_out[report.room.pk] - set(report.person_in_seat.values())
        roll = _roll(report, members, visitors[report.room.pk])
        report.people.extend(person for person in roll if person not in gone)
    return list(reports.values())


def _is_a_visitors(seat: Seat, room: Room) -> bool:
    """For a seat that is no pupil's: not if it is the teacher's, or all that is left of an erased pupil."""
    plan = room.plan
    if plan is None:
        return True
    return seat.player_id not in plan.teacher_ids and not (plan.school_class_id and seat.player_id is None)


def _roll(report: RoomReport, members: list[Member], visitors: list[tuple[int, Person]]) -> list[Person]:
    """Whoever played, and whoever could have. Later comings and goings make no difference."""
    played = {person_id for each in report.rounds for person_id in each.results}
    played.update(report.exit.choices if report.exit else ())
    ended_at = _end_of_play(report)
    pupils = [
        person
        for member in members
        if (person := _person(member)).id in played or member.was_in_class(ended_at or timezone.now())
    ]
    last_seat_id = _last_seat_in_play(report.room) if ended_at and visitors else None
    in_time = [
        person
        for seat_id, person in visitors
        if last_seat_id is None or seat_id <= last_seat_id or person.id in played
    ]
    return pupils + in_time


def _end_of_play(report: RoomReport) -> datetime | None:
    """That of the last round, since many lessons are never formally ended. None until then."""
    rounds = [each.round for each in report.rounds]
    if report.room.is_self_paced:
        deadline = max((each.deadline for each in rounds if each.deadline), default=None)
        return deadline if deadline and deadline < timezone.now() else None
    if report.is_in_play:
        return None
    return max((each.closed_at for each in rounds if each.closed_at), default=report.room.ended_at)


def _last_seat_in_play(room: Room) -> int | None:
    """Seats are numbered as they are taken, so any after this one came when the playing was over."""
    if room.is_self_paced:
        return None
    dealt_in = Exists(Attempt.objects.filter(seat=OuterRef("pk")))
    voted = Exists(Vote.objects.filter(seat=OuterRef("pk")))
    return room.seats.filter(dealt_in | voted).order_by("pk").values_list("pk", flat=True).last()
