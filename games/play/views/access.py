"""The checks that a player's views open with."""

from uuid import UUID

from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.accounts.access import known_player
from games.models import Attempt
from games.play.queries.attempts import own_attempts
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.lookups import found


def own_attempt(request: HttpRequest, attempt_id: UUID) -> Attempt:
    attempts = own_attempts(known_player(request).pk).select_related("round__passage__corpus")
    return get_object_or_404(attempts, pk=attempt_id)


def chosen_mode(fields: QueryDict) -> Mode:
    return found(MODES.get(fields.get("mode") or DEFAULT_MODE.key))
