"""Messages for the next page. They travel in a cookie, so that an answer given twice shows them twice."""

from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage


class _OwnCookie(CookieStorage):
    cookie_name = "guessgame_messages"


class Messages(FallbackStorage):
    storage_classes = (_OwnCookie, SessionStorage)
