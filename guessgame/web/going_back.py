"""Back asks the server again, and meets no error. `static/js/accounts/here.js` is the browser's half."""

import logging
from http import HTTPStatus
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers
from django.views.csrf import csrf_failure

from games.accounts.sessions import View

logger = logging.getLogger(__name__)


def fresh_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and _is_a_visit(request):
            response = HttpResponseRedirect(_page_above(request.path))
        add_never_cache_headers(response)
        return response

    return middleware


def _is_a_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def _page_above(path: str) -> str:
    """For an address that only takes a form."""
    above = (f"{parent}/" for parent in PurePosixPath(path).parents if parent.name)
    return next(filter(is_valid_path, above), "/")


def refuse_stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # A wrong token is a visitor's old tab. A wrong origin may be the proxy, and then no form works.
    if reason.startswith(("Origin", "Referer")):
        logger.warning("A form was refused. If all are, check the proxy and GUESSGAME_PUBLIC_URL. %r", reason)
    return csrf_failure(request, reason)
