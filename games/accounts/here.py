"""Who is at this device, in a cookie that opens nothing. It tells an open page that its owner has gone."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.accounts.sessions import View, cookie_options

_COOKIE = "guessgame_here"


def say_who_is_here(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        player_id = request.session.get(SESSION_KEY)
        if request.COOKIES.get(_COOKIE, "") != _mark(player_id):
            mark_as_here(response, player_id)
        return response

    return middleware


def mark_as_here(response: HttpResponse, player_id: int | str | None) -> None:
    options = cookie_options(settings.SESSION_COOKIE_AGE if player_id else 0, for_scripts=True)
    response.set_cookie(_COOKIE, _mark(player_id), **options)


def _mark(player_id: int | str | None) -> str:
    return salted_hmac(_COOKIE, str(player_id), algorithm="sha256").hexdigest()[:16] if player_id else ""
