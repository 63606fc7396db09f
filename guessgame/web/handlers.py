"""Two ways to answer HTTP beside the sockets. Daphne holds the whole request for both."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from os import SEEK_END
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from games.live.callers import calling_holder
from games.live.giving_way import loop_caught_up
from games.shared.rations import network_of
from games.shared.wording import language_asked_for
from guessgame.web.body_limits import ORDINARY
from guessgame.web.page_queue import PageQueue, Ticket
from guessgame.web.shares import places_for
from guessgame.web.turning_away import BUSY, turned_away

Application = Callable[[Any, Any, Any], Awaitable[None]]

PAGES_AT_ONCE = 2  # One can run while the other waits for the database.
TURN_SECONDS = 0.1
CROWD_PLACES = 100
STREAMS_AT_ONCE = 4  # Each may hold a database connection for as long as its reader takes.
PIECE_BYTES = 64 * 1024


class _Handler(ASGIHandler, ABC):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                request.META["body_bytes"] = body.seek(0, SEEK_END)  # A chunked one has no Content-Length.
                body.seek(0)
                response = await self.respond(request, receive)
            await self.deliver(response, receive, send)

    async def deliver(self, response: Any, receive: Any, send: Any) -> None:
        await self.send_response(response, send)

    @abstractmethod
    async def respond(self, request: HttpRequest, receive: Any) -> HttpResponseBase: ...


class Pages(_Handler):
    """Django's pages, each from end to end on one thread, and two at a time unless one is slow.

    Django's own handler starts a thread for every request at once, and crosses between it and the loop for
    each middleware. Busy threads only take the interpreter's lock from each other: eight are half as fast.
    """

    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        pool = ThreadPoolExecutor(threads, thread_name_prefix="pages")
        self._on_a_thread = sync_to_async(self._run, thread_sensitive=False, executor=pool)
        self._threads = asyncio.Semaphore(threads)  # The pool's own queue is neither bounded nor fair.
        people = settings.PEOPLE_PER_ADDRESS
        self._queue = PageQueue(most_each=2 * people, most_in_all=4 * people, at_once=PAGES_AT_ONCE)
        self._streams = asyncio.Semaphore(STREAMS_AT_ONCE)

    async def respond(self, request: HttpRequest, receive: Any) -> HttpResponseBase:
        network = network_of(request.META["REMOTE_ADDR"])
        player_id = await self._player_in_a_crowd(request, network)
        body_bytes = min(request.META.get("body_bytes", 0), ORDINARY.most_bytes)
        ticket = self._queue.join(network, player_id, places_for(body_bytes))
        try:
            if not (ticket.result() if ticket.done() else await _called_before_gone(ticket, receive)):
                return turned_away(request, BUSY, HTTPStatus.TOO_MANY_REQUESTS)
            await loop_caught_up()
            await self._threads.acquire()
            running = asyncio.ensure_future(self._on_a_thread(request))
            running.add_done_callback(lambda _: self._threads.release())
            await asyncio.wait([running], timeout=TURN_SECONDS)
        finally:
            self._queue.leave(ticket)
        return await running

    async def _player_in_a_crowd(self, request: HttpRequest, network: str) -> int | None:
        """Asking costs a query, which pays only when a player could be stuck behind their neighbours."""
        if self._queue.waiting.places_of(network) >= min(CROWD_PLACES, settings.PEOPLE_PER_ADDRESS):
            with suppress(DatabaseError):
                if holder := await calling_holder(request.headers):
                    return holder.player_id
        return None

    def _run(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def deliver(self, response: Any, receive: Any, send: Any) -> None:
        """A stream is read on a thread and a connection of its own, so its queries must begin inside it."""
        if not isinstance(response, StreamingHttpResponse):
            return await self.send_response(response, send)
        async with self._streams, ThreadSensitiveContext():
            client_gone = asyncio.ensure_future(receive())
            if isinstance(parts := response.streaming_content, Iterator):
                response.streaming_content = _pieces(parts, until=client_gone)
            try:
                await self.send_response(response, send)
            finally:
                client_gone.cancel()
                await sync_to_async(response.close)()


async def _called_before_gone(ticket: Ticket, receive: Any) -> bool:
    client_gone = asyncio.ensure_future(receive())
    try:
        await asyncio.wait([ticket, client_gone], return_when=asyncio.FIRST_COMPLETED)
        return not client_gone.done() and ticket.result()
    finally:
        client_gone.cancel()


async def _pieces(parts: Iterator[bytes], until: asyncio.Future[Any]) -> AsyncIterator[bytes]:
    """Django would read all of a plain iterator into memory first."""

    def next_piece() -> bytes:
        piece = bytearray()
        while len(piece) < PIECE_BYTES and (part := next(parts, None)) is not None:
            piece += part
        return bytes(piece)

    while not until.done() and (piece := await sync_to_async(next_piece)()):
        yield piece


class OnTheLoop(_Handler):
    """One view that never blocks, with no middleware, so that it does not queue behind pages."""

    def __init__(self, view: Callable[[HttpRequest], Awaitable[HttpResponse]]) -> None:
        async def for_our_host(request: HttpRequest) -> HttpResponse:
            request.get_host()  # Raises for any other.
            translation.activate(language_asked_for(request.GET))  # For this request's task alone.
            return await view(request)

        self._view: Any = convert_exception_to_response(for_our_host)

    async def respond(self, request: HttpRequest, receive: Any) -> HttpResponseBase:
        response: HttpResponse = await self._view(request)
        response["X-Content-Type-Options"] = "nosniff"
        response["Content-Length"] = response.get("Content-Length") or len(response.content)
        return response
