"""Refusals that are made before any view runs. They need no database, and each page is drawn once."""

from functools import cache
from http import HTTPStatus

from django.http import HttpResponse
from django.template.loader import render_to_string

from corpora.errors import Refusal
from games.live import outgoing

BUSY = Refusal("The game is too busy just now. Wait a few seconds, then reload this page.", code="too_fast")
TOO_SLOW = Refusal("That took too long to arrive. Check your connection, then try again.", code="unavailable")
RETRY_SECONDS = 5


def turned_away(path: str, refusal: Refusal, status: HTTPStatus) -> HttpResponse:
    if path.startswith("/live/"):
        error = outgoing.encode(outgoing.error(refusal))
        content = error if path == "/live/arena/" else f"[{error}]"
        response = HttpResponse(content, content_type="application/json", status=status)
    else:
        response = HttpResponse(_page(str(refusal)), status=status)
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    if status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        response["Retry-After"] = RETRY_SECONDS
    return response


@cache
def _page(reason: str) -> str:
    return render_to_string("refused.html", {"reason": reason})
