"""Teams are the teacher's, or else dealt in a room's first such round and kept for the rest."""

from collections.abc import Sequence
from sys import maxsize

from corpora.marks import translatable
from games.models import Round, Seat
from games.rooms.formats.format import Format
from games.rooms.queries.overall import overall_standings
from games.rooms.queries.pupils import teams_set_for
from games.rooms.queries.seats import held_seats
from games.scoring.teams import TEAM_NAMES, deal_teams, smallest_team


class Teams(Format):
    key = "teams"
    name = translatable("Teams")
    summary = translatable("Each plays alone, and teams are ranked by their mean.")
    ranks_teams = True

    def deal(self, round_: Round, seats: Sequence[Seat]) -> None:
        self.form_teams(round_, seats)
        super().deal(round_, seats)

    def form_teams(self, round_: Round, seats: Sequence[Seat]) -> None:
        assert round_.room_id
        newcomers = [seat for seat in seats if seat.team is None]
        chosen = teams_set_for([seat.pupil_id for seat in newcomers if seat.pupil_id])
        for seat in newcomers:
            seat.team = chosen.get(seat.pupil_id or 0)
        held = held_seats(round_.room_id).values_list("team", flat=True)
        if teams := [team for team in (*held, *(seat.team for seat in newcomers)) if team is not None]:
            for seat in (each for each in newcomers if each.team is None):
                seat.team = smallest_team(teams)
                teams.append(seat.team)
        else:
            place_of = {row.seat_id: row.place for row in overall_standings(round_.room_id, rows=maxsize)}
            newcomers.sort(key=lambda seat: place_of.get(seat.pk, maxsize))
            for seat, team in zip(newcomers, deal_teams(len(newcomers)), strict=True):
                seat.team = team
        Seat.objects.bulk_update(newcomers, ["team"])

    def team_name(self, team: int | None, half: int | None) -> str | None:
        """If a seat has changed teams since, its attempt's `half` is the one that it played for."""
        played_for = team if half is None else half
        return None if played_for is None else TEAM_NAMES[played_for]
