"""A guest who makes way for a card is remembered by a cookie, and comes back when the card signs out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from guessgame.accounts.actions import start_session
from guessgame.accounts.models import Player
from guessgame.accounts.sessions import View

_COOKIE = "guessgame_set_aside"


def set_aside(request: HttpRequest, response: HttpResponse, guest: Player) -> None:
    _store(response, [*_waiting_ids(request), str(guest.pk)])


def bring_back_guest(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        waiting = _waiting_ids(request)
        # Not on a POST, whose CSRF token a new session would spoil.
        if not waiting or request.method != "GET" or request.user.is_authenticated:
            return get_response(request)
        if guest := Player.objects.filter(pk=waiting.pop(), registered_at=None).first():
            start_session(request, guest)
        response = get_response(request)
        _store(response, waiting)
        return response

    return middleware


def _waiting_ids(request: HttpRequest) -> list[str]:
    stored = request.get_signed_cookie(_COOKIE, default="")
    return stored.split("-") if stored else []


def _store(response: HttpResponse, player_ids: list[str]) -> None:
    response.set_signed_cookie(
        _COOKIE,
        "-".join(player_ids),
        max_age=settings.SESSION_COOKIE_AGE if player_ids else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
