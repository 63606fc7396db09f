"""Django logs an unknown host name with a traceback and advice on a setting that operators cannot edit."""

import logging


class RefusedHostAdvice(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        cause = record.getMessage().partition(" You may need")[0]
        record.msg = f"{cause} To answer to that name, set GUESSGAME_PUBLIC_URL or start with --lan."
        record.args = ()
        record.exc_info = None
        return True
