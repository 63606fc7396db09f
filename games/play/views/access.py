"""The checks that a player's views open with."""

from uuid import UUID

from django.http import HttpRequest, QueryDict

from games.accounts.access import known_player
from games.models import Attempt
from games.play.queries.attempts import own_attempt_with_text
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.lookups import found


def own_attempt(request: HttpRequest, attempt_id: UUID) -> Attempt:
    return found(own_attempt_with_text.first(known_player(request).pk, attempt_id))


def chosen_mode(fields: QueryDict) -> Mode:
    return found(MODES.get(fields.get("mode") or DEFAULT_MODE.key))
