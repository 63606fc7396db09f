"""A web process's standing connection, which notices a lost database and shows other processes its key."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

import psycopg
from django.conf import settings
from django.db import connection

from corpora.errors import UserError
from guessgame.database.url import connect
from guessgame.postgres.sharing import revive_cluster

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_BETWEEN_COMPLAINTS = 60
_KEY_LOCKS = 0x4B455953  # The first half of an advisory lock's number. The second stands for the key.


@contextmanager
def watched_database(*, is_private: bool) -> Iterator[None]:
    """Refuse to serve beside a process with another secret key, then recover from each outage."""
    stopping = threading.Event()
    line = _connect()
    if _other_keys_are_in_use(line):
        line.close()
        raise UserError(
            "Another server on this database has a different secret key, so each would sign out the "
            "other's players. Set GUESSGAME_SECRET_KEY to the same value for all of them."
        )
    watcher = threading.Thread(target=_watch, args=(line, is_private, stopping), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()


def _connect() -> psycopg.Connection:
    fingerprint = int.from_bytes(sha256(settings.SECRET_KEY.encode()).digest()[:4]) >> 1
    line = connect(os.environ["DATABASE_URL"])
    line.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", [_KEY_LOCKS, fingerprint])
    return line


def _other_keys_are_in_use(line: psycopg.Connection) -> bool:
    keys = line.execute(
        "SELECT DISTINCT objid FROM pg_locks JOIN pg_database ON pg_database.oid = database"
        " WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objsubid = 2",
        [_KEY_LOCKS],
    )
    return keys.rowcount > 1


def _watch(line: psycopg.Connection, is_private: bool, stopping: threading.Event) -> None:
    next_complaint = 0.0
    while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
        try:
            if line.closed:
                if is_private:
                    revive_cluster(settings.DATA_DIR)
                line = _connect()
                # Left alone, the pool finds its dead connections one by one, pausing longer after each.
                connection.pool.check()  # type: ignore[attr-defined]
                logger.warning("The database is back.")
                next_complaint = 0
            list(line.notifies(timeout=0))  # None ever comes, but a closed connection raises.
        except (psycopg.Error, UserError, OSError) as error:
            line.close()
            if time.monotonic() > next_complaint:
                logger.error("The database is out of reach: %s", str(error).partition("\n")[0])
                next_complaint = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS
    line.close()
