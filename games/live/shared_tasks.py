import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any


def shared_task(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """One that serves everyone. An ordinary task would keep the language of whoever happened to start it."""
    return asyncio.create_task(work, context=Context())
