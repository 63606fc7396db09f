"""Ghosts: real players' finished rounds of the same game, run again beside a player."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from corpora.text.languages import ENGLISH
from games.models import Attempt, Rating
from games.play.queries.periods import ALL_TIME
from games.play.queries.rounds import puzzle_of, same_game
from games.play.queries.strangers import played_by_a_pupil
from games.rules.game import Game
from games.rules.puzzle import Ghost

GHOSTS_A_ROUND = 2
_LATEST_CONSIDERED = 200  # A daily may have had thousands.


class Finisher(NamedTuple):
    name: str
    points: int


def choose_ghosts(attempt: Attempt) -> list[UUID]:
    """For an attempt that is about to begin: those nearest its player's rating. The unrated are at par."""
    game = {f"round__{field}": value for field, value in same_game(attempt.round).items()}
    latest = _may_be_ghosts().filter(**game).exclude(player=attempt.player_id).order_by("-closed_at")
    ratings = Rating.objects.filter(mode=attempt.round.mode, language=ENGLISH.code, period=ALL_TIME)
    theirs, mine = (
        Coalesce(Subquery(ratings.filter(player=player).values("rating")), 0.0)
        for player in (OuterRef("player"), attempt.player_id)
    )
    considered = Attempt.objects.filter(pk__in=latest.values("pk")[:_LATEST_CONSIDERED])
    nearest = considered.order_by(Abs(theirs - mine), "-closed_at")
    return list(nearest.values_list("pk", flat=True)[:GHOSTS_A_ROUND])


def ghosts_beside(plays: Sequence[tuple[Attempt, Game]]) -> list[tuple[Ghost, ...]]:
    """For each attempt, those chosen who may still be shown, as now named. One query, or with none, none."""
    chosen = _may_be_ghosts().filter(pk__in=[pk for attempt, _ in plays for pk in attempt.ghosts])
    found = {pk: rest for pk, *rest in chosen.values_list("pk", "player__name", "costs")}
    return [
        tuple(
            _ghost(game, *found[pk]) for pk in attempt.ghosts if pk in found and pk != attempt.challenger_id
        )
        for attempt, game in plays
    ]


def ghosts_of(attempt: Attempt) -> list[Finisher]:
    """With their final points, and so nobody until the attempt is closed."""
    if not (attempt.closed_at and attempt.ghosts):
        return []
    [ghosts] = ghosts_beside([(attempt, puzzle_of(attempt.round).game)])
    return [Finisher(ghost.name, ghost.running_points[-1]) for ghost in ghosts]


def _ghost(game: Game, name: str, costs: Sequence[float]) -> Ghost:
    paid = accumulate(costs, initial=0.0)
    return Ghost(name, tuple(round(game.points(bits, position)) for position, bits in enumerate(paid)))


def _may_be_ghosts() -> QuerySet[Attempt]:
    """Whole solo rounds at first sight. A guest's are no longer that once they join an account."""
    # A friend may have told them the text, and fair play checks only contested rounds.
    unaided = Q(challenger=None) | Q(ranked=True) | Q(daily__isnull=False)
    whole = Attempt.objects.unscripted().filter(closed_at__isnull=False, charged_symbols=0, seat=None)
    return whole.filter(
        unaided, ~played_by_a_pupil(), first_sight=True, held=False, player__may_be_ghost=True
    )
