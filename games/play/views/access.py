"""The checks that a player's views open with."""

from uuid import UUID

from django.http import HttpRequest, QueryDict

from games.accounts.access import known_player
from games.models import Attempt
from games.play.queries.attempts import attempts_with_texts
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.lookups import found


def own_attempt(request: HttpRequest, attempt_id: UUID) -> Attempt:
    player, attempt = known_player(request), attempts_with_texts.first([attempt_id])
    return found(attempt if attempt and attempt.player_id == player.pk else None)


def chosen_mode(fields: QueryDict) -> Mode:
    return found(MODES.get(fields.get("mode") or DEFAULT_MODE.key))
