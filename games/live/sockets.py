"""The protocol over a websocket."""

from collections.abc import Awaitable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import QueryDict
from django.utils import translation

from games.live import metrics
from games.live.callers import identify, is_own_origin, session_watch
from games.live.conversation import Conversation
from games.live.database import report_outage
from games.shared.wording import language_asked_for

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
        with metrics.OPEN_SOCKETS.track_inprogress():
            try:
                await receive()  # The first message is always the handshake.
                await self.connect()
                while (message := await receive())["type"] == "websocket.receive":
                    await self.receive(message.get("text"), message.get("bytes"))
            finally:
                self._let_go()  # Also when Daphne cancels the task, with no message.

    async def connect(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        if self.scope["path"] != "/ws/" or not is_own_origin(headers):
            await self.close()
            return
        query = QueryDict(self.scope["query_string"])
        translation.activate(language_asked_for(query))  # For this socket's task alone.
        try:
            holder, screen_room_id = await identify(headers, query.get("screen"))
        except DatabaseError as error:
            report_outage(error)
            await self.close()
            return
        await self.accept()
        if holder:
            session_watch.add(self._turn_away, holder)
        if holder or screen_room_id:
            self.conversation = Conversation(holder.player_id if holder else None, screen_room_id, self._push)
        else:
            await self._turn_away()

    async def _turn_away(self) -> None:
        self._let_go()
        await self.close(NOT_A_PLAYER)

    def _push(self, text: str) -> Awaitable[None]:
        sending: Awaitable[None] = self.base_send({"type": "websocket.send", "text": text})
        return sending

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (conversation := self.conversation) is None:
            return
        for reply in await conversation.answer(bytes_data or (text_data or "").encode()):
            await self._push(reply)
        if self.conversation is None:
            conversation.end()  # Its session ended during that message, which may have begun a watch.
        elif conversation.excess > MAX_EXCESS:
            self._let_go()
            await self.close(FLOODING)

    def _let_go(self) -> None:
        session_watch.discard(self._turn_away)
        if self.conversation:
            self.conversation.end()
        self.conversation = None
