from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from games.live.sockets import PlaySocket


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes: Any = [path("ws/", PlaySocket.as_asgi()), re_path("", NoSuchSocket.as_asgi())]
websocket_application = URLRouter(_routes)
