"""Refusals that no view makes. They need no database, and each page is drawn once."""

import sys
from functools import cache
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from corpora.errors import Refusal
from games.live import outgoing

BUSY = Refusal("The game is too busy just now. Wait a few seconds, then reload this page.", code="too_fast")
TOO_SLOW = Refusal("That took too long to arrive. Check your connection, then try again.", code="unavailable")
NOT_SAVING = Refusal(
    "The game cannot use its database just now. Every answered guess is saved. Try again in a minute.",
    code="unavailable",
)
RETRY_SECONDS = 5


def after_a_crash(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. A full disk or an outage is no fault in the page."""
    if isinstance(sys.exception(), OperationalError):
        return turned_away(request.path, NOT_SAVING, HTTPStatus.SERVICE_UNAVAILABLE)
    return server_error(request)


def turned_away(path: str, refusal: Refusal, status: HTTPStatus) -> HttpResponse:
    if path.startswith("/live/"):
        error = outgoing.encode(outgoing.error(refusal))
        content = error if path == "/live/arena/" else f"[{error}]"
        response = HttpResponse(content, content_type="application/json", status=status)
    else:
        response = HttpResponse(_page(str(refusal), refusal is not NOT_SAVING), status=status)
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    if status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        response["Retry-After"] = RETRY_SECONDS
    return response


@cache
def _page(reason: str, is_untouched: bool) -> str:
    return render_to_string("refused.html", {"reason": reason, "is_untouched": is_untouched})
