"""Daphne, tuned for a room full of phones."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet.defer import Deferred
from twisted.logger import STDLibLogObserver, globalLogPublisher

from corpora.errors import UserError
from guessgame.cli.exits import on_stop_signals
from guessgame.web.arrivals import Channel, cut_off_the_slow
from guessgame.web.interpreter import tune_interpreter
from guessgame.web.protocols import CappedRequest, Socket

LISTEN_BACKLOG = 2048
BODY_PIECE_BYTES = 256 * 1024
OPEN_FILES = 10_240  # the most that macOS grants
LARGEST_SOCKET_MESSAGE_BYTES = 16 * 1024
# Together they notice a dead phone within half a minute, and keep a proxy's 60 s timeout from firing.
PING_INTERVAL_SECONDS = 15
PING_TIMEOUT_SECONDS = 12
HANDSHAKE_SECONDS = 60  # Daphne's five would turn people away while a hall is joining.


class _Server(Server):  # type: ignore[misc]
    _is_stopping = False

    def create_application(self, protocol: object, scope: object) -> object:
        if self._is_stopping:
            # One begun now would be cut off unfinished. Its client is dropped in a moment, and tries again.
            return asyncio.Queue()
        queue = super().create_application(protocol, scope)
        self.connections[protocol]["application_instance"].add_done_callback(partial(self._forget, protocol))
        return queue

    def _forget(self, protocol: object, task: asyncio.Task[None]) -> None:
        """Daphne keeps each answered request for up to a second, and a hall makes thousands in one."""
        is_over = "disconnected" in self.connections.get(protocol, ())
        if is_over and isinstance(protocol, CappedRequest) and not (task.cancelled() or task.exception()):
            del self.connections[protocol]

    def timeout_checker(self) -> None:
        super().timeout_checker()
        cut_off_the_slow()

    def handle_reply(self, protocol: Any, message: Any) -> Any:
        if message.get("more_body"):
            return protocol.send_piece(message)
        return super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[list[object]]:
        """Daphne's own fails on a connection that has no application, and waits only for the first to end."""
        self._is_stopping = True
        tasks = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in tasks:
            task.cancel()
        return Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))


def run_server(interface: str, port: int, on_listening: Callable[[], None]) -> None:
    """Serve until told to stop."""
    from guessgame.asgi import application

    _raise_open_file_limit()

    def ready() -> None:
        # Say why a socket is closed, with code 1009 for an oversized message, and do not just drop it.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        server.ws_factory.protocol = Socket
        server.http_factory.protocol = Channel
        build_protocol = server.http_factory.buildProtocol

        def build_with_a_cap(address: object) -> object:
            protocol = build_protocol(address)
            protocol.requestFactory = CappedRequest
            return protocol

        server.http_factory.buildProtocol = build_with_a_cap
        on_listening()

    tune_interpreter(twisted_loop)
    # Daphne discards Twisted's log, and with it any exception in a protocol or a timer.
    globalLogPublisher.addObserver(STDLibLogObserver())  # type: ignore[arg-type]
    server = _Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"],
        signal_handlers=False,
        ping_interval=PING_INTERVAL_SECONDS,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        ping_timeout=PING_TIMEOUT_SECONDS,
        websocket_max_message_size=LARGEST_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE_BYTES,
        request_buffer_size=BODY_PIECE_BYTES,
        ready_callable=ready,
    )

    # Twisted would swallow a KeyboardInterrupt raised inside one of its callbacks.
    with on_stop_signals(lambda *_: twisted_loop.call_soon_threadsafe(server.stop)):
        server.run()
    if not server.listening_addresses:
        raise UserError(f"Port {port} was taken while the game started. Choose another with --port.")


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
