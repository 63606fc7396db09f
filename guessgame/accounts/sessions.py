"""Keeping a player's cookie alive. For a guest it is the only key to their history."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def renew_daily(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.localdate().isoformat()
        # Django extends a session, and its cookie, whenever it changes.
        if session.accessed and SESSION_KEY in session and session.get("renewed_on") != today:
            session["renewed_on"] = today
        return response

    return middleware
