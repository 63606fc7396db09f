"""A league's final as its room knows it: who may come in, for which team, and how the teams stand."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q

from games.accounts.models import Pupil
from games.models import Entrant, FinalTeam, League, Room, Seat
from games.scoring.race import places


class Finalist(NamedTuple):
    pupil: Pupil
    entrant: Entrant


class FinalStanding(NamedTuple):
    entrant_id: int | None
    name: str
    place: int
    points: int
    rounds: int


def finalists(room: Room, player_ids: Collection[int]) -> dict[int, Finalist]:
    """Those of the players who belong. A pupil of two entered classes plays for the first to enter."""
    pupils = list(Pupil.objects.filter(player__in=player_ids))
    entrants = Entrant.objects.filter(
        league__final=room, left_at=None, school_class__in={pupil.school_class_id for pupil in pupils}
    )
    found: dict[int, Finalist] = {}
    for entrant in entrants.select_related("league", "school_class").order_by("pk"):
        is_house = entrant.league.kind == League.Kind.HOUSES
        housed = set(entrant.housed.values_list("pk", flat=True)) if is_house else ()
        for pupil in pupils:
            if pupil.main_id in housed if is_house else pupil.school_class_id == entrant.school_class_id:
                found.setdefault(pupil.player_id, Finalist(pupil, entrant))
    return found


def finalists_seats(room: Room, coming: Mapping[int, Finalist]) -> dict[int, Seat]:
    """For each of these players, any seat that the same child has taken on another device."""
    main_ids = {each.pupil.main_id for each in coming.values()}
    same_children = Pupil.objects.filter(Q(pk__in=main_ids) | Q(merged_into__in=main_ids))
    child_of = {pupil.player_id: pupil.main_id for pupil in same_children}
    seats = {child_of[seat.player_id or 0]: seat for seat in room.seats.filter(player__in=child_of)}
    return {pk: seats[each.pupil.main_id] for pk, each in coming.items() if each.pupil.main_id in seats}


def final_team_names(room_id: int) -> dict[int, str]:
    return dict(FinalTeam.objects.filter(league__final=room_id).values_list("number", "name"))


def final_standings(league: League) -> list[FinalStanding]:
    """Over the rounds that have ended. A team that played none has no place."""
    teams = list(league.final_teams.filter(rounds__gt=0).order_by("-points", "number"))
    return [
        FinalStanding(team.entrant_id, team.name, place, team.points, team.rounds)
        for team, place in zip(teams, places([-team.points for team in teams]), strict=True)
    ]
