from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest

from games.accounts.models import Player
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
