"""What django-axes asks of the site. Its limits are in the settings."""

from hashlib import sha256
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from games.accounts.names import name_key


def counter_name(request: HttpRequest, credentials: dict[str, str]) -> str:
    """Every spelling of a name shares a count. Recovery has its own, so it works during a wait."""
    door = "recovery" if "recovery_code" in credentials else "password"
    # Hashed, since people type passwords into the wrong box, and a deleted player's name must not linger.
    return f"{door} {sha256(name_key(credentials['username']).encode()).hexdigest()}"


def too_many_tries(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """The form has already said how long to wait."""
    response.status_code = HTTPStatus.TOO_MANY_REQUESTS
    return response
