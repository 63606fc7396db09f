"""What the game is measured against, each served by a plain Daphne."""

import os

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.utils import timezone

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guessgame.settings")
django.setup()

from games.models import Guess  # noqa: E402


async def echo(scope, receive, send) -> None:
    """The ceiling: no framework, no parsing, no storage."""
    while (message := await receive())["type"] != "websocket.disconnect":
        if message["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
        else:
            await send({"type": "websocket.send", "text": message["text"]})


class OrmPerGuess(AsyncJsonWebsocketConsumer):
    """The usual Channels design. It does not even judge the guess or update any total."""

    async def receive_json(self, content: dict) -> None:
        fields = {name: content[name] for name in ("seq", "position", "value")}
        await database_sync_to_async(Guess.objects.create)(
            attempt_id=content["attempt"], kind="guess", made_at=timezone.now(), **fields
        )
        await self.send_json(content)


orm_per_guess = OrmPerGuess.as_asgi()
