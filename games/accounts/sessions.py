"""Keeping a player's cookie alive. For a guest it is the only key to their history."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def renew_daily(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, renewal = request.session, renewed_today()
        # Django extends a session, and its cookie, whenever it changes.
        if session.accessed and SESSION_KEY in session and not renewal.items() <= session.items():
            session.update(renewal)
        return response

    return middleware


def renewed_today() -> dict[str, str]:
    return {"renewed_on": timezone.localdate().isoformat()}


def set_session_cookie(response: HttpResponse, session_key: str) -> None:
    """Where Django's middleware does not run."""
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        session_key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
