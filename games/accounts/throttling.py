"""Throttling wrong passwords and recovery codes, with django-axes. Its limits are in the settings."""

from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest, HttpResponse

from games.accounts.models import Player
from games.accounts.names import name_key
from games.accounts.tokens import token_hash


class RecoveryCodeBackend(BaseBackend):
    """Checks a recovery code through `authenticate`, so that wrong ones are throttled as passwords are."""

    def authenticate(
        self, request: HttpRequest | None, username: str = "", recovery_code: str = "", **others: Any
    ) -> Player | None:
        if not recovery_code:
            return None
        named = Player.objects.named(username)
        return named.filter(recovery_code_hash=token_hash(recovery_code)).first()


def counter_name(request: HttpRequest, credentials: dict[str, str]) -> str:
    """Every spelling of a name shares a count. Recovery has its own, so it works during a wait."""
    door = "recovery" if "recovery_code" in credentials else "password"
    # Hashed, since people type passwords into the wrong box, and a deleted player's name must not linger.
    return f"{door} {sha256(name_key(credentials['username']).encode()).hexdigest()}"


def too_many_tries(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """The form has already said how long to wait."""
    response.status_code = HTTPStatus.TOO_MANY_REQUESTS
    return response
