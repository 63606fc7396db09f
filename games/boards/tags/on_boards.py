"""What the boards add to a result, and say under a name."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone

from games.boards.queries.dailies import crowd_beside, streak
from games.boards.queries.leaderboards import Board, BoardRow
from games.play.queries.periods import ALL_TIME
from games.play.queries.results import Result

register = template.Library()


@register.simple_tag
def on_boards(result: Result) -> dict[str, Any]:
    attempt, player_id = result.attempt, result.attempt.player_id
    return {
        "standing": player_id and attempt.ranked and Board(result.game.mode).own_row(player_id),
        "crowd": crowd_beside(attempt),
        "streak": streak(player_id, timezone.localdate()) if attempt.daily and player_id else 0,
    }


@register.simple_tag
def row_note(row: BoardRow, span: str) -> str:
    if not row.place:
        return "machine" if span == ALL_TIME else "machine, all time"
    letters = intcomma(row.symbols)
    return f"{letters} letters · provisional" if row.is_provisional else f"{letters} letters"
