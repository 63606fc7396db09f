"""Refusals that no view makes. They need no database, and each page is drawn once a language."""

import sys
from functools import cache
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.views.defaults import server_error

from corpora.errors import Refusal
from games.live import outgoing
from games.shared.wording import language_asked_for, worded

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
        return turned_away(request, NOT_SAVING, HTTPStatus.SERVICE_UNAVAILABLE)
    return server_error(request)


def turned_away(request: HttpRequest, refusal: Refusal, status: HTTPStatus) -> HttpResponse:
    if request.path.startswith("/live/"):
        with translation.override(language_asked_for(request.GET)):
            error = outgoing.encode(outgoing.error(refusal))
        content = error if request.path == "/live/arena/" else f"[{error}]"
        response = HttpResponse(content, content_type="application/json", status=status)
    else:
        response = HttpResponse(_page(refusal, translation.get_language_from_request(request)), status=status)
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    if status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        response["Retry-After"] = RETRY_SECONDS
    return response


@cache
def _page(refusal: Refusal, language: str) -> str:
    with translation.override(language):
        return render_to_string(
            "refused.html", {"reason": worded(refusal), "is_untouched": refusal is not NOT_SAVING}
        )
