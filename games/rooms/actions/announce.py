"""Telling every web process that a room has changed, and hearing of it there."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F

from games.models import Room
from games.shared.locks import locked

logger = logging.getLogger(__name__)

_ROOM_CHANGED = {"type": "room.changed"}
_REDIS_PATIENCE_SECONDS = 2
_SECONDS_BETWEEN_TRIES = 2

_sending: set[asyncio.Task[None]] = set()  # The loop itself holds tasks only weakly.


def _room_group(room_id: int) -> str:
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
async def _unless_redis_fails() -> AsyncIterator[None]:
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
    async with _unless_redis_fails():
        await get_channel_layer().group_send(_room_group(room_id), _ROOM_CHANGED)


async def listen_for_prompts(room_id: int, on_prompt: Callable[[], None]) -> None:
    """Runs until cancelled. Once subscribed, Redis's client subscribes again by itself after an outage."""
    layer, group = get_channel_layer(), _room_group(room_id)
    channel, subscribed = None, False
    try:
        while not subscribed:
            async with _unless_redis_fails():
                # Sending finds an outage first: each failed `new_channel` would leave a queue behind.
                await layer.group_send(group, _ROOM_CHANGED)
                channel = channel or await layer.new_channel()
                await layer.group_add(group, channel)
                subscribed = True
            if not subscribed:
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        while True:
            await layer.receive(channel)
            on_prompt()
    finally:
        if channel:
            async with _unless_redis_fails():
                await layer.group_discard(group, channel)
