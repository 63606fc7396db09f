"""The protocol over a websocket."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie

from games.live import metrics
from games.live.conversation import Conversation
from games.live.database import in_thread
from games.queries.rooms import room_on_screen
from guessgame.accounts.queries import player_with_session

NOT_A_PLAYER = 4401
FLOODING = 4429
MAX_EXCESS = 200


class PlaySocket(AsyncWebsocketConsumer):
    conversation: Conversation | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop starts a task for each message, and queues each on its one shared thread.

        Rooms subscribe to the channel layer once a process, in their feed, so there is one thing to await.
        """
        self.scope, self.base_send = scope, send
        with metrics.OPEN_SOCKETS.track_inprogress(), suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        if not _is_own_origin(headers):
            await self.close()
            return
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        screen_key = QueryDict(self.scope["query_string"]).get("screen")
        screen = await in_thread(room_on_screen, screen_key) if screen_key else None
        player = None if screen_key else await in_thread(player_with_session, session_key)
        await self.accept()
        if player is None and screen is None:
            await self.close(NOT_A_PLAYER, "Start a round or join a room first.")
        else:
            self.conversation = Conversation(
                player.pk if player else None, screen.pk if screen else None, self.send
            )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (conversation := self.conversation) is None:
            return
        for reply in await conversation.answer(bytes_data or (text_data or "").encode()):
            await self.send(reply)
        if conversation.excess > MAX_EXCESS:
            await self.disconnect(FLOODING)
            await self.close(FLOODING, "Too many messages.")

    async def websocket_disconnect(self, message: Any) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def disconnect(self, code: int) -> None:
        if self.conversation:
            self.conversation.end()
        self.conversation = None


def _is_own_origin(headers: dict[str, str]) -> bool:
    """Another site's page must not play with our cookie. Programs that are not browsers send no origin."""
    if "origin" not in headers:
        return True
    ours = {headers.get("host", ""), urlsplit(settings.PUBLIC_URL).netloc} - {""}
    return headers["origin"].partition("://")[2].lower() in {host.lower() for host in ours}
