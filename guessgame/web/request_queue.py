"""Making a burst of requests queue. Left alone, Django starts a thread for every one at once."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]


def queue_beyond(limit: int, application: Application) -> Application:
    """Daphne reads a whole request before this runs and buffers the reply, so no client can hold a turn."""
    turns = asyncio.Semaphore(limit)

    async def queued_application(scope: Any, receive: Any, send: Any) -> None:
        async with turns:
            await application(scope, receive, send)

    return queued_application
