"""Django's sessions in the database, read by a query that is built only once."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from corpora.prepared import PreparedValues


class SessionStore(db.SessionStore):  # Its name salts the signature of every stored session.
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        # Django's own is left to find that a session has ended, and to forget its key.
        return self.contents_of([key]).get(key) or super().load()

    def contents_of(self, session_keys: Sequence[str]) -> dict[str, dict[str, Any]]:
        keys = [key for key in session_keys if key.isalnum()]
        return {key: self.decode(data) for key, data in _unexpired(keys, timezone.now())}


@PreparedValues
def _unexpired(session_keys: list[str], now: datetime) -> QuerySet[Any, tuple[str, str]]:
    return Session.objects.filter(pk__in=session_keys, expire_date__gt=now).values_list("pk", "session_data")
