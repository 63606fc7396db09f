"""A finished daily as squares that can be shared."""

from bisect import bisect
from collections.abc import Sequence

from django import template
from django.utils import timezone

from games.models import Attempt
from games.play.queries.rounds import mode_of, points_of
from games.rules.mode import Mode

register = template.Library()

_LETTERS_A_ROW = 10
_SQUARES = "🟦🟨⬜"  # Found at the first guess, at the second, and later.


def grid(mode: Mode, costs: Sequence[float]) -> list[list[int]]:
    """Each row is sorted: misses gather where words begin, so in order they would show the words' lengths."""
    heats = [min(bisect(mode.heat_steps_bits, bits), len(_SQUARES) - 1) for bits in costs]
    return [sorted(heats[start : start + _LETTERS_A_ROW]) for start in range(0, len(heats), _LETTERS_A_ROW)]


@register.inclusion_tag("boards/daily/grid.html")
def daily_grid(attempt: Attempt) -> dict[str, object]:
    rows = grid(mode_of(attempt.round), attempt.costs)
    return {"rows": rows, "at_once": sum(row.count(0) for row in rows), "letters": len(attempt.costs)}


@register.simple_tag
def daily_share(attempt: Attempt, streak: int) -> str:
    """For one that was played to its end. The link goes on the next line."""
    score = f"{points_of(attempt):,} points"
    is_todays = attempt.daily is not None and attempt.daily.day == timezone.localdate()
    if is_todays and streak > 1:
        score = f"{score} · 🔥 {streak}-day streak"
    rows = ("".join(_SQUARES[heat] for heat in row) for row in grid(mode_of(attempt.round), attempt.costs))
    return "\n".join([f"The Shannon Game #{attempt.daily_id}", score, *rows])
