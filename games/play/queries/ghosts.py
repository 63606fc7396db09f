"""Ghosts: real players' finished rounds of the same game, run again beside a player."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from corpora.prepared import PreparedValues
from corpora.text.languages import ENGLISH
from games.models import Attempt, Rating
from games.play.queries.periods import ALL_TIME
from games.play.queries.rounds import par_id_of, puzzle_of
from games.play.queries.strangers import played_by_a_pupil
from games.rules.game import Game

GHOSTS_A_ROUND = 2
_LATEST_CONSIDERED = 200  # A daily may have had thousands.


class Ghost(NamedTuple):
    name: str
    running_points: tuple[int, ...]  # On reaching each position.


Ghosts = tuple[Ghost, ...]


class Finisher(NamedTuple):
    name: str
    points: int


def choose_ghosts(attempt: Attempt) -> list[UUID]:
    """For an attempt that is about to begin: those nearest its player's rating. The unrated are at par."""
    par_id = par_id_of(attempt.round)
    return _nearest(attempt.player_id, par_id, mode_key=attempt.round.mode) if par_id else []


@PreparedValues
def _nearest(player_id: int | None, par_id: int, *, mode_key: str) -> QuerySet[Any, UUID]:
    latest = Attempt.objects.filter(game_par=par_id).order_by("-closed_at")
    ratings = Rating.objects.filter(mode=mode_key, language=ENGLISH.code, period=ALL_TIME)
    theirs, mine = (
        Coalesce(Subquery(ratings.filter(player=player).values("rating")), 0.0)
        for player in (OuterRef("player"), player_id)
    )
    considered = (
        _may_be_ghosts().filter(pk__in=latest.values("pk")[:_LATEST_CONSIDERED]).exclude(player=player_id)
    )
    nearest = considered.order_by(Abs(theirs - mine), "-closed_at")
    return nearest.values_list("pk", flat=True)[:GHOSTS_A_ROUND]


def ghosts_beside(attempts: Sequence[Attempt]) -> dict[UUID, Ghosts]:
    """By attempt, those chosen who may still be shown, as now named. One query, or with none chosen, none."""
    raced = [attempt for attempt in attempts if attempt.ghosts]
    if not raced:
        return {}
    rows = _still_shown([pk for attempt in raced for pk in attempt.ghosts])
    return {
        attempt.pk: tuple(
            _ghost(puzzle_of(attempt.round).game, name, costs)
            for pk, player_id, name, costs in rows
            # The player may since have taken a ghost's challenge, or signed in as that ghost.
            if pk in attempt.ghosts and pk != attempt.challenger_id and player_id != attempt.player_id
        )
        for attempt in raced
    }


@PreparedValues
def _still_shown(attempt_ids: list[UUID]) -> QuerySet[Any, Any]:
    chosen = _may_be_ghosts().filter(pk__in=attempt_ids).order_by("closed_at")
    return chosen.values_list("pk", "player", "player__name", "costs")


def ghosts_of(attempt: Attempt) -> list[Finisher]:
    """With their final points, and so nobody until the attempt is closed."""
    ghosts = ghosts_beside([attempt]).get(attempt.pk, ()) if attempt.closed_at else ()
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
