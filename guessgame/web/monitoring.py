"""The check that proxies and scripts wait on, and this process's figures for Prometheus."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

import games.live.metrics  # noqa: F401  (registers them)
from corpora.queries import has_playable_passages


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    # The token comes first, since it needs no database.
    if not (_bears_token(request) or request.user.is_superuser):
        raise PermissionDenied
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


def _bears_token(request: HttpRequest) -> bool:
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once a round can be played, else 503."""
    try:
        status, words = (200, "ok") if has_playable_passages() else (503, "no passages to play")
    except DatabaseFailure:
        status, words = 503, "the database is unavailable"
    return HttpResponse(f"{words}\n", status=status, content_type="text/plain")
