"""Keeping the log short, and free of secrets and names."""

import logging
import re
import sys
import time

_REDACTIONS = (
    # Whoever has one of these addresses can be a pupil, a teacher or a projector, or enter a room.
    (
        re.compile(
            r"(?<![\w.-])/(c|card|corridor|enrol|h|invitation|leagues/enter|r|s|screen|seat|texts)/[^/\s'\"]+"
        ),
        r"/\1/…",
    ),
    (re.compile(r"\?[\w-]+=[^\s'\"]*"), "?…"),
    # PostgreSQL quotes the row or the statement that it refused.
    (re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*", re.MULTILINE), r"\1: …"),
)
_SECONDS_BETWEEN_COMPLAINTS = 60


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, replacement in _REDACTIONS:
            text = pattern.sub(replacement, text)
        return text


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
