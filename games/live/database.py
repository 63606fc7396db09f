"""The one way that live code reaches the database, apart from the writer."""

import asyncio
import logging
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from games.live.giving_way import loop_caught_up

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_COMPLAINTS = 10
_LOCK_PATIENCE_MS = 200
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.01, 0.5

P = ParamSpec("P")
T = TypeVar("T")

# Channels' default is one thread for all sockets, where a single slow query stalls everyone.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live-database")
# Whatever takes row locks is kept apart, so that reading never queues behind one.
_locking_threads = ThreadPoolExecutor(max_workers=3, thread_name_prefix="live-locking")


class LockedOutError(Exception):
    """Someone else holds a row, and nothing was done."""


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    await loop_caught_up()
    result: T = await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)(
        *args, **kwargs
    )
    return result


async def try_with_locks(function: Callable[..., T], *args: object) -> T:
    """In one transaction, which soon gives up its thread if a row is held."""
    await loop_caught_up()
    result: T = await DatabaseSyncToAsync(_impatiently, thread_sensitive=False, executor=_locking_threads)(
        function, *args
    )
    return result


async def with_locks(function: Callable[..., T], *args: object) -> T:
    """The same, as often as it takes."""
    waits = waits_for_a_lock()
    while True:
        try:
            return await try_with_locks(function, *args)
        except LockedOutError:
            await asyncio.sleep(next(waits))


def waits_for_a_lock() -> Iterator[float]:
    """In seconds. They are uneven, so that a hall does not all come back at once."""
    seconds = _FIRST_WAIT_SECONDS
    while True:
        yield seconds * random.uniform(0.5, 1.5)
        seconds = min(2 * seconds, _LONGEST_WAIT_SECONDS)


def _impatiently(function: Callable[..., T], *args: object) -> T:
    try:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = {_LOCK_PATIENCE_MS}")
            return function(*args)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            raise LockedOutError from error
        raise


def report_outage(error: Exception) -> None:
    """A line now and then, and not one for each of a thousand players."""
    _complain(str(error).partition("\n")[0], monotonic() // _SECONDS_BETWEEN_COMPLAINTS)


@lru_cache(maxsize=8)
def _complain(reason: str, _period: float) -> None:
    logger.error("Play is held up, because of the database: %s", reason)
