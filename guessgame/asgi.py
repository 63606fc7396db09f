"""The ASGI application: pages through Django, sockets through Channels."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from guessgame.web.proxy import behind_proxy
from guessgame.web.request_queue import queue_beyond

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guessgame.settings")
django_application = get_asgi_application()

from games.live.routing import websocket_application  # noqa: E402  (models need Django set up first)

application = ProtocolTypeRouter(
    {
        "http": behind_proxy(queue_beyond(settings.CONCURRENT_HTTP_REQUESTS, django_application)),
        "websocket": websocket_application,
    }
)
