"""The one way that live code reaches the database, apart from the writer."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

# Channels' default is one thread for all sockets, where a single slow query stalls everyone.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live-database")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    result: T = await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)(
        *args, **kwargs
    )
    return result
