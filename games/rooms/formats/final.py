"""A round of a league's final. Its teams are given at the door."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from uuid import UUID

from django.db.models import F

from corpora.marks import translatable
from games.models import Attempt, FinalTeam, Round, Seat
from games.play.queries.rounds import game_of
from games.rooms.formats.format import Format
from games.rooms.queries.standings import final_points
from games.rules.game import State


class Final(Format):
    key = "final"
    name = translatable("The final")
    summary = translatable("Each plays alone, and classes or houses are ranked by their mean.")
    ranks_teams = True
    is_plannable = False
    is_one_class = False

    def settle(self, round_: Round, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
        super().settle(round_, attempts, states)
        team_of = dict(Seat.objects.filter(room=round_.room_id).values_list("pk", "team"))
        scores = defaultdict(list)
        for attempt in attempts:
            if attempt.guess_count and not attempt.left_out:
                scores[team_of[attempt.seat_id or 0] or 0].append(attempt.score or 0)
        game = game_of(round_)
        for number, own in scores.items():
            FinalTeam.objects.filter(league__final=round_.room_id, number=number or 0).update(
                points=F("points") + final_points(game, fmean(own)), rounds=F("rounds") + 1
            )
