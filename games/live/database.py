"""The one way that live code reaches the database, apart from the writer."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_COMPLAINTS = 10

P = ParamSpec("P")
T = TypeVar("T")

# Channels' default is one thread for all sockets, where a single slow query stalls everyone.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live-database")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    result: T = await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)(
        *args, **kwargs
    )
    return result


def report_outage(error: Exception) -> None:
    """A line now and then, and not one for each of a thousand players."""
    _complain(str(error).partition("\n")[0], monotonic() // _SECONDS_BETWEEN_COMPLAINTS)


@lru_cache(maxsize=8)
def _complain(reason: str, _period: float) -> None:
    logger.error("Play is held up, because of the database: %s", reason)
