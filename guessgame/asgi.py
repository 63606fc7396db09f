"""The ASGI application: pages through Django, sockets through Channels."""

import os

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings

from guessgame.web.pages import PooledHandler
from guessgame.web.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guessgame.settings")
django.setup(set_prefix=False)

from games.live.routing import websocket_application  # noqa: E402  (models need Django set up first)

application = ProtocolTypeRouter(
    {
        "http": behind_proxy(PooledHandler(settings.CONCURRENT_HTTP_REQUESTS)),
        "websocket": websocket_application,
    }
)
