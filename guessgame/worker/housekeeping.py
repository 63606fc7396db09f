"""Clears away what was abandoned, every hour. It is only a few queries, so a thread is enough."""

import logging
import threading
import time

from django.db import connection

from games.actions.clearing import clear_away_abandoned

logger = logging.getLogger(__name__)

_SECONDS_BEFORE_THE_FIRST = 600  # A laptop may serve for less than an hour, and is busiest at the start.
_SECONDS_BETWEEN = 3600


def start_housekeeping() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    time.sleep(_SECONDS_BEFORE_THE_FIRST)
    while True:
        try:
            clear_away_abandoned()
        except Exception:
            logger.exception("Abandoned rooms and guests could not be cleared away")
        finally:
            connection.close()
        time.sleep(_SECONDS_BETWEEN)
