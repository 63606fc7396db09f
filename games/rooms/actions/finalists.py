"""Putting pupils in their own teams, in a league's final."""

from collections.abc import Mapping, Sequence

from games.accounts.rosters import numbered
from games.models import Entrant, FinalTeam, Room, Seat
from games.rooms.queries.finals import Finalist
from games.rooms.queries.pupils import nicknames_of


def line_up(room: Room, seats: Sequence[Seat], coming: Mapping[int, Finalist]) -> None:
    """For unsaved seats in a locked room. None gets a `pupil`, so no label can reach the host."""
    teams = list(room.league.final_teams.all())
    nicknames = nicknames_of([each.pupil.pk for each in coming.values()])
    for seat in seats:
        pupil, entrant = coming[seat.player_id or 0]
        team = next((team for team in teams if team.entrant_id == entrant.pk), None)
        if team is None:
            teams.append(team := _new_team(entrant, teams))
        seat.team, seat.name = team.number, nicknames[pupil.pk]


def _new_team(entrant: Entrant, others: Sequence[FinalTeam]) -> FinalTeam:
    # Screens know a team by its name, and two schools may each have a 9B.
    (name,) = numbered([entrant.name or str(entrant.school_class)], [team.name for team in others])
    return FinalTeam.objects.create(league=entrant.league, entrant=entrant, number=len(others), name=name)
