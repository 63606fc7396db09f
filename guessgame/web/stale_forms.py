"""A form that fails Django's CSRF check."""

import logging

from django.http import HttpRequest, HttpResponse
from django.views.csrf import csrf_failure

logger = logging.getLogger(__name__)


def refuse(request: HttpRequest, reason: str = "") -> HttpResponse:
    # A wrong token is a visitor's old tab. A wrong origin may be the proxy, and then no form works.
    if reason.startswith(("Origin", "Referer")):
        logger.warning("A form was refused. If all are, check the proxy and GUESSGAME_PUBLIC_URL. %r", reason)
    return csrf_failure(request, reason)
