"""Finding a room, and its round."""

from typing import Any

from django.db.models import Q, QuerySet

from games.accounts.models import classes_taught_by
from games.accounts.tokens import bare_code
from games.models import DEFAULT_ROUND_LENGTH, ROUND_LENGTHS, Room, Round
from games.rules.registry import MODES


def room_with_code(typed: str) -> Room | None:
    return Room.objects.filter(code=bare_code(typed)).first()


def lessons_hosted_by(player_id: int) -> QuerySet[Room]:
    """Any of a class's teachers may run its lesson, whoever opened it."""
    theirs = Q(host=player_id) | Q(plan__school_class__in=classes_taught_by(player_id))
    return Room.objects.with_console().filter(theirs)


def room_on_screen(screen_key: str) -> Room | None:
    return Room.objects.with_console().filter(screen_key=screen_key).first() if screen_key.isalnum() else None


def current_round(room_id: int) -> Round | None:
    return Round.objects.filter(room=room_id).order_by("-number").first()


def round_in_play(room_id: int, number: int | None = None) -> Round | None:
    """A command that names its round does nothing to a later one."""
    round_ = current_round(room_id)
    return round_ if round_ and not round_.closed_at and number in (None, round_.number) else None


def settings_of(round_: Round) -> dict[str, Any]:
    """What its host chose. A round of words, or on a short passage, has a length that nobody chose."""
    return {
        "mode": MODES[round_.mode],
        "length": round_.length if round_.length in ROUND_LENGTHS else DEFAULT_ROUND_LENGTH,
        "time_limit": round_.time_limit,
        "language": round_.passage.corpus.language,
        "shelf": round_.shelf,
    }
