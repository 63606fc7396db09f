"""The check that proxies and scripts wait on."""

from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse

from corpora.queries import has_playable_passages


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once a round can be played, else 503."""
    try:
        status, words = (200, "ok") if has_playable_passages() else (503, "no passages to play")
    except DatabaseFailure:
        status, words = 503, "the database is unavailable"
    return HttpResponse(f"{words}\n", status=status, content_type="text/plain")
