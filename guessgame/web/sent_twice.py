"""A form that is sent twice does its work once, and the second sending gets the first one's answer.

Django masks the CSRF token anew each time that it draws a page, so the token and the fields together name one
filling-in of one form. A success is a redirect, and its news is in a cookie, so an answer is small.
"""

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from games.accounts.sessions import View
from games.models import Receipt


def answer_once(get_response: View) -> View:
    """Outside the session and CSRF middleware: the first sending may have changed both of their cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (form := _filled_in_form(request)) is None:
            return get_response(request)
        key, seal = _digest("key", form), Fernet(urlsafe_b64encode(_digest("seal", form)))
        with _alone(key):
            if receipt := Receipt.objects.filter(pk=key.hex()).first():
                return _unpacked(seal.decrypt(bytes(receipt.sealed_answer)))
            response = get_response(request)
            if isinstance(response, HttpResponseRedirect):
                Receipt.objects.create(pk=key.hex(), sealed_answer=seal.encrypt(_packed(response)))
            return response

    return middleware


def _filled_in_form(request: HttpRequest) -> str | None:
    """None for a program's post, with no masked token, and for an upload that may be refused unread."""
    if request.method != "POST" or not _is_small(request):
        return None
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    files = [(each.name, each.size) for _, chosen in request.FILES.lists() for each in chosen]
    return json.dumps([request.get_full_path(), list(request.POST.lists()), files])


def _is_small(request: HttpRequest) -> bool:
    length = request.META.get("CONTENT_LENGTH", "")
    return length.isdecimal() and int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def _digest(purpose: str, form: str) -> bytes:
    return salted_hmac(f"receipt {purpose}", form, algorithm="sha256").digest()  # Not translated.


@contextmanager
def _alone(key: bytes) -> Iterator[None]:
    """Across processes, and in no transaction, so that the view's own stay as short as they were."""
    lock = [int.from_bytes(key[:8], signed=True)]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", lock)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", lock)


def _packed(response: HttpResponseRedirect) -> bytes:
    return json.dumps([response.url, [each.OutputString() for each in response.cookies.values()]]).encode()


def _unpacked(answer: bytes) -> HttpResponse:
    url, cookies = json.loads(answer)
    response = HttpResponseRedirect(url)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


class _OwnCookie(CookieStorage):
    cookie_name = "guessgame_messages"


class Messages(FallbackStorage):
    """News for the next page travels in a cookie, so that an answer given twice shows it twice."""

    storage_classes = (_OwnCookie, SessionStorage)
