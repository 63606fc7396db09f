"""Guests who made way for someone else. A cookie remembers them, and they come back only by asking."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.accounts.models import Player
from games.accounts.sessions import cookie_options

_COOKIE = "guessgame_set_aside"
_MOST_REMEMBERED = 20


def set_aside(request: HttpRequest, response: HttpResponse, guest: Player) -> None:
    _store(response, [*_others(request, guest), str(guest.pk)][-_MOST_REMEMBERED:])


def take_back(request: HttpRequest, response: HttpResponse, guest: Player) -> None:
    _store(response, _others(request, guest))


def waiting_guests(request: HttpRequest) -> list[Player]:
    ids = _waiting_ids(request)
    return list(Player.objects.filter(pk__in=ids, registered_at=None).order_by("-pk")) if ids else []


def _others(request: HttpRequest, guest: Player) -> list[str]:
    return [each for each in _waiting_ids(request) if each != str(guest.pk)]


def _waiting_ids(request: HttpRequest) -> list[str]:
    stored = request.get_signed_cookie(_COOKIE, default="")
    return stored.split("-") if stored else []


def _store(response: HttpResponse, player_ids: list[str]) -> None:
    options = cookie_options(settings.SESSION_COOKIE_AGE if player_ids else 0)
    response.set_signed_cookie(_COOKIE, "-".join(player_ids), **options)
