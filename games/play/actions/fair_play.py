"""Holding rounds that look looked-up, and the operator's clearing of them. Nothing is deleted."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from corpora.prepared import PreparedValues
from games.models import Attempt
from games.play.actions.ratings import refresh_ratings
from games.rules.fair_play import assess
from games.rules.moves import Turn
from games.rules.puzzle import Puzzle


def hold_if_looked_up(attempt: Attempt, puzzle: Puzzle, turns: Sequence[Turn]) -> bool:
    """Set `held` and `suspicion` on a closing attempt. True if earlier rounds were held along with it."""
    # The others are on no board, and people choose books that they know or are told the text by a friend.
    if not attempt.is_contested:
        return False
    before = _suspicion.first(attempt.player_id, attempt.round.mode)
    assessment = assess(puzzle, turns, attempt.par, before or 0, first_round=before is None)
    attempt.suspicion, attempt.held = assessment.suspicion, assessment.too_good or assessment.too_lucky
    if not assessment.too_lucky:
        return False
    # The rounds that built the total up are as doubtful as the one that tipped it over.
    earlier = _earlier(attempt.player_id, attempt.round.mode)
    last_clean = earlier.filter(suspicion=0).values_list("closed_at", flat=True).first()
    run = earlier.filter(closed_at__gt=last_clean) if last_clean else earlier
    return run.filter(held=False).update(held=True) > 0


def _earlier(player_id: int | None, mode_key: str) -> QuerySet[Attempt]:
    own = Attempt.objects.contested().filter(player=player_id, round__mode=mode_key)
    return own.filter(first_sight=True, closed_at__isnull=False).order_by("-closed_at")


@PreparedValues
def _suspicion(player_id: int | None, mode_key: str) -> QuerySet[Any, float]:
    return _earlier(player_id, mode_key).values_list("suspicion", flat=True)[:1]


@transaction.atomic
def clear_held(attempts: QuerySet[Attempt]) -> int:
    """Put held rounds back on the boards, and start their players' running totals again."""
    held = list(attempts.filter(held=True).values_list("pk", "player", "round__mode"))
    Attempt.objects.filter(pk__in=[pk for pk, _, _ in held]).update(held=False)
    for player_id, mode in sorted({(player_id, mode) for _, player_id, mode in held}):
        Attempt.objects.filter(player=player_id, round__mode=mode).exclude(suspicion=0).update(suspicion=0)
        refresh_ratings(player_id)
    return len(held)
