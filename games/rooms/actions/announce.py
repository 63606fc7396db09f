"""Telling every web process that a room has changed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F

from games.models import Room
from games.shared.locks import locked

logger = logging.getLogger(__name__)

ROOM_CHANGED = {"type": "room.changed"}

_REDIS_PATIENCE_SECONDS = 2
_sending: set[asyncio.Task[None]] = set()  # The loop itself holds tasks only weakly.


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """One transaction that locks the room before anything in it, gives it as it now is, and announces it."""
    with transaction.atomic():
        yield locked(Room, room_id)
        announce_change(room_id)


def announce_change(room_id: int) -> None:
    """Only a prompt to look: feeds read the database, and look by themselves if this is lost."""
    Room.objects.filter(pk=room_id).update(version=F("version") + 1)
    transaction.on_commit(lambda: async_to_sync(_start_sending)(room_id), robust=True)


@asynccontextmanager
async def unless_redis_fails() -> AsyncIterator[None]:
    """Give up on the block if Redis is gone or hung. The settings keep this to a line a minute in the log."""
    try:
        async with asyncio.timeout(_REDIS_PATIENCE_SECONDS):
            yield
    except Exception:
        logger.exception("The channel layer failed")


async def _start_sending(room_id: int) -> None:
    """No request waits for Redis."""
    task = asyncio.create_task(_send(room_id))
    _sending.add(task)
    task.add_done_callback(_sending.discard)


async def _send(room_id: int) -> None:
    async with unless_redis_fails():
        await get_channel_layer().group_send(room_group(room_id), ROOM_CHANGED)
