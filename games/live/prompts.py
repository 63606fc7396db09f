"""Hearing from the channel layer that a room has changed."""

import asyncio
from collections.abc import Callable

from channels.layers import get_channel_layer

from games.rooms.actions.announce import ROOM_CHANGED, room_group, unless_redis_fails

_SECONDS_BETWEEN_TRIES = 2


async def listen_for_prompts(room_id: int, on_prompt: Callable[[], None]) -> None:
    """Runs until cancelled. Once subscribed, Redis's client subscribes again by itself after an outage."""
    layer, group = get_channel_layer(), room_group(room_id)
    channel, subscribed = None, False
    try:
        while not subscribed:
            async with unless_redis_fails():
                # Sending finds an outage first: each failed `new_channel` would leave a queue behind.
                await layer.group_send(group, ROOM_CHANGED)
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
            async with unless_redis_fails():
                await layer.group_discard(group, channel)
