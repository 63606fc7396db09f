"""Serving Django's pages beside the sockets."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

Application = Callable[[Any, Any, Any], Awaitable[None]]


class PooledHandler(ASGIHandler):
    """Runs each request from end to end on one of a few threads, and the rest queue.

    Django's own handler starts a thread for every request at once, and crosses between it and the loop
    for each middleware, which costs more than most of our pages do. Daphne has the whole request before this
    runs and buffers the reply, so no client can hold a thread.
    """

    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        pool = ThreadPoolExecutor(threads, thread_name_prefix="pages")
        self._respond_in_turn = sync_to_async(self._respond, thread_sensitive=False, executor=pool)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        await self.send_response(await self._respond_in_turn(scope, body), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = refusal if request is None else self.get_response(request)
            assert response is not None and not response.streaming, (
                "A stream would be read after its request."
            )
            response.close()
        return response
