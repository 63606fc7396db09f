"""A finished daily as squares that can be shared."""

from bisect import bisect
from collections.abc import Sequence

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.tags.daily_words import counted_points
from games.models import Attempt
from games.play.queries.rounds import mode_of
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
    score = counted_points(attempt)
    is_todays = attempt.daily is not None and attempt.daily.day == timezone.localdate()
    if is_todays and streak > 1:
        days = ngettext("{count}-day streak", "{count}-day streak", streak).format(count=streak)
        score = f"{score} · 🔥 {days}"
    rows = ("".join(_SQUARES[heat] for heat in row) for row in grid(mode_of(attempt.round), attempt.costs))
    # Translators: The first line of a shared daily, over a grid ten squares wide.
    title = _("The Shannon Game #{number}").format(number=attempt.daily_id)
    return "\n".join([title, score, *rows])
