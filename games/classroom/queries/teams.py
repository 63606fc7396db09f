"""Who is in which team, in a class or in one lesson. For the teacher's eyes only."""

from collections.abc import Iterable
from typing import NamedTuple

from games.accounts.rosters import plain_words
from games.classroom.queries.classes import members_of
from games.models import Room
from games.rooms.queries.pupils import teams_set_for
from games.rooms.queries.seats import players_seats
from games.scoring.teams import TEAM_NAMES


class TeamMember(NamedTuple):
    id: int  # A pupil's in a class, and a seat's in a lesson.
    name: str
    team: int | None


def class_teams(class_id: int) -> list[TeamMember]:
    members = members_of(class_id)
    teams = teams_set_for([member.pupil_id for member in members])
    return [TeamMember(member.pupil_id, member.name, teams.get(member.pupil_id)) for member in members]


def lesson_teams(room: Room) -> list[TeamMember]:
    """A seat that has no team yet will get the one set for its pupil."""
    seats = list(players_seats(room.pk).select_related("pupil"))
    teams = teams_set_for([seat.pupil_id for seat in seats if seat.pupil_id])
    members = (
        TeamMember(
            seat.pk,
            (seat.pupil and seat.pupil.label) or seat.name,
            teams.get(seat.pupil_id or 0) if seat.team is None else seat.team,
        )
        for seat in seats
    )
    return sorted(members, key=lambda member: plain_words(member.name))


def by_team(members: Iterable[TeamMember]) -> list[tuple[str | None, list[TeamMember]]]:
    """Teams that have anyone, and last those who have no team."""
    groups: dict[str | None, list[TeamMember]] = {name: [] for name in (*TEAM_NAMES, None)}
    for member in members:
        groups[None if member.team is None else TEAM_NAMES[member.team]].append(member)
    return [(name, group) for name, group in groups.items() if group]
