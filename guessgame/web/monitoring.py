"""The check that proxies and scripts wait on, and this process's figures for Prometheus."""

from functools import lru_cache
from secrets import token_hex
from time import monotonic

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseFailure
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

import games.live.metrics  # noqa: F401  (registers them)
from corpora.queries import has_playable_passages

_SECONDS_BETWEEN_TRIALS = 2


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
        if not has_playable_passages():
            status, words = 503, "no passages to play"
        elif not _can_store(monotonic() // _SECONDS_BETWEEN_TRIALS):
            status, words = 503, "the database cannot store guesses: is its disk full?"
        else:
            status, words = 200, "ok"
    except DatabaseFailure:
        status, words = 503, "the database is unavailable"
    return HttpResponse(f"{words}\n", status=status, content_type="text/plain")


@lru_cache(maxsize=1)
def _can_store(_period: float) -> bool:
    """A new table needs new space, where a row might fit into a page that is already on the disk."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"CREATE UNLOGGED TABLE trial_{token_hex(8)} AS SELECT generate_series(1, 2000)")
            transaction.set_rollback(True)
    except DatabaseFailure:
        return False
    return True
