"""The ASGI application: pages through Django, and the live path and static files beside it."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guessgame.settings")
django.setup(set_prefix=False)

# ruff: noqa: E402  (models need Django set up first)
from games.arena import live as arena
from games.live import results
from games.live.http import exchange, join
from games.live.sockets import PlaySocket
from guessgame.web.handlers import OnTheLoop, Pages
from guessgame.web.proxy import behind_proxy
from guessgame.web.static_files import StaticFiles


def _routes(*routes: tuple[str, Any]) -> URLRouter:
    return URLRouter([re_path(pattern, application) for pattern, application in routes])


_http = _routes(
    ("^live/$", OnTheLoop(exchange)),
    ("^live/join/$", OnTheLoop(join)),
    ("^live/arena/$", OnTheLoop(arena.exchange)),
    (results.ADDRESS, OnTheLoop(results.panel)),
    ("^static/", StaticFiles()),
    ("", Pages(settings.CONCURRENT_HTTP_REQUESTS)),
)
application = ProtocolTypeRouter({"http": behind_proxy(_http), "websocket": PlaySocket.as_asgi()})
