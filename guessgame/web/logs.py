"""Keeping the log short, and free of secrets and names."""

import logging
import re
import sys
import threading
import time
import traceback
from collections import Counter

import psycopg
from django.db import OperationalError

_REDACTIONS = (
    # Whoever has one of these addresses can be a pupil, a teacher or a projector, or enter a room.
    (
        re.compile(
            r"(?<![\w.-])/(c|card|corridor|enrol|h|invitation|leagues/enter|lti/register|r|s|screen|seat|texts)/[^/\s'\"]+"
        ),
        r"/\1/…",
    ),
    (re.compile(r"\?[\w-]+=[^\s'\"]*"), "?…"),
    # PostgreSQL quotes the row or the statement that it refused.
    (re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*", re.MULTILINE), r"\1: …"),
)
_SECONDS_BETWEEN_COMPLAINTS = 60
_LINES_OF_A_KIND = 5

logger = logging.getLogger(__name__)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, replacement in _REDACTIONS:
            text = pattern.sub(replacement, text)
        return text


class Repeats(logging.Filter):
    """Of each kind of complaint, one traceback or a few lines a minute, and then a count of the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: Counter[object] = Counter()
        self._counting = threading.RLock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or record.name == logger.name:
            return True
        kind: object = (record.name, record.pathname, record.lineno)
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError | psycopg.OperationalError):
            # The database's trouble is the same wherever it is met, and no traceback explains it.
            kind, reason = type(error.__cause__ or error), str(error).partition("\n")[0]
            record.msg, record.args = "%s (%s)", (record.getMessage(), reason)
            record.exc_info = record.exc_text = None
        elif error:
            trail = tuple((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
            kind = (kind, type(error), trail)
        most = 1 if error else _LINES_OF_A_KIND
        with self._counting:
            self._seen[kind] += 1
            # While Python exits, starting a thread would wait for ever.
            if self._seen[kind] == 1 and not sys.is_finalizing():
                first = record.getMessage().partition("\n")[0]
                timer = threading.Timer(_SECONDS_BETWEEN_COMPLAINTS, self._sum_up, (kind, most, first))
                timer.daemon = True
                timer.start()
            return self._seen[kind] <= most

    def _sum_up(self, kind: object, most: int, first: str) -> None:
        with self._counting:
            left_out = self._seen.pop(kind) - most
        if left_out > 0:
            logger.warning("%d more in the last minute were like this: %s", left_out, first)


class RedisOutage(logging.Filter):
    """One line a minute, in place of a traceback for every prompt and every second."""

    _next_complaint = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if time.monotonic() < self._next_complaint:
            return False
        self._next_complaint = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS
        record.msg = "Redis is out of reach (%r). Play goes on, and rooms update up to two seconds later."
        record.args, record.exc_info = (sys.exception(),), None
        return True


class RefusedHostAdvice(logging.Filter):
    """Django logs an unknown host with a traceback and advice on a setting that operators cannot edit."""

    def filter(self, record: logging.LogRecord) -> bool:
        cause = record.getMessage().partition(" You may need")[0]
        record.msg = f"{cause} To answer to that name, set GUESSGAME_PUBLIC_URL or start with --lan."
        record.args = ()
        record.exc_info = None
        return True
