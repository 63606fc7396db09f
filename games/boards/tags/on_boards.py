"""What the boards add to a result."""

from typing import Any, NamedTuple

from django import template
from django.utils import timezone

from games.boards.queries.bests import is_best_yet
from games.boards.queries.dailies import crowd_beside, streak
from games.boards.queries.leaderboards import this_week
from games.models import Attempt
from games.play.queries.periods import periods_of
from games.play.queries.results import Result

register = template.Library()


class RatingChange(NamedTuple):
    after: int
    change: int


@register.simple_tag
def on_boards(result: Result) -> dict[str, Any]:
    attempt, player_id = result.attempt, result.attempt.player_id
    return {
        "rating": _rating_change(attempt),
        "week_place": _week_place(result),
        "is_best": is_best_yet(attempt),
        "crowd": crowd_beside(attempt),
        "streak": streak(player_id, timezone.localdate()) if attempt.daily and player_id else 0,
    }


def _rating_change(attempt: Attempt) -> RatingChange | None:
    if attempt.rating_after is None or attempt.rating_before is None or attempt.held or not attempt.ranked:
        return None
    return RatingChange(attempt.rating_after, attempt.rating_after - attempt.rating_before)


def _week_place(result: Result) -> int | None:
    """As it stands now, and only beside a round that counts towards it."""
    attempt, board = result.attempt, this_week(result.game.mode)
    if not (attempt.player_id and attempt.ranked) or attempt.held:
        return None
    return board.place_of(attempt.player_id) if board.period in periods_of(attempt.day) else None
