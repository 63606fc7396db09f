"""A teacher setting the teams. A round that has begun keeps the teams that it began with."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import OuterRef, Subquery

from corpora.errors import Refusal
from games.accounts.models import Pupil, SchoolClass
from games.classroom.queries.classes import places_with_merged
from games.classroom.queries.teams import lesson_teams
from games.models import Attempt, Room, Seat
from games.rooms.actions.announce import changing
from games.rooms.formats.teams import Teams
from games.rooms.queries.seats import players_seats
from games.shared.locks import lock_all, locked

Choices = Mapping[int, int | None]  # A team, or none, by pupil or by seat.


@transaction.atomic
def set_class_teams(school_class: SchoolClass, teams: Choices) -> None:
    """Any lesson of the class that is on follows."""
    locked(SchoolClass, school_class.pk)
    lessons = lock_all(Room.objects.being_taught().filter(plan__school_class=school_class))
    places = list(places_with_merged(school_class.pk, teams.keys()))
    for place in places:
        place.team = teams[place.main_id]
    Pupil.with_removed.bulk_update(places, ["team"])
    for room_id in lessons:
        seats = Seat.objects.filter(room=room_id, pupil__in=places).values_list("pk", "pupil__team")
        set_lesson_teams(room_id, dict(seats))


def set_lesson_teams(room_id: int, teams: Choices) -> None:
    with changing(room_id) as room:
        if room.ended_at:
            raise Refusal("The lesson has ended, so its record stays as it is.")
        seats = list(players_seats(room_id).filter(pk__in=teams.keys()))
        begun = Attempt.objects.filter(seat__in=seats, round__format=Teams.key, half=None)
        team_until_now = Subquery(Seat.objects.filter(pk=OuterRef("seat")).values("team"))
        Attempt.objects.filter(pk__in=lock_all(begun)).update(half=team_until_now)
        for seat in seats:
            seat.team = teams[seat.pk]
        Seat.objects.bulk_update(seats, ["team"])


def keep_lesson_teams(room: Room, school_class: SchoolClass) -> None:
    """Pupils who are away keep the teams that they had."""
    seats = room.seats.exclude(pupil=None).select_related("pupil")
    child_in = {seat.pk: seat.pupil.main_id for seat in seats if seat.pupil}
    teams = {child_in[each.id]: each.team for each in lesson_teams(room) if each.id in child_in}
    set_class_teams(school_class, teams)
