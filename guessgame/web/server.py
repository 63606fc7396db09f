"""Daphne, tuned for a room full of phones."""

import signal
import sys
from collections.abc import Callable

from daphne.server import Server, twisted_loop

from guessgame.cli.exits import stop_signals
from guessgame.errors import UserError

LISTEN_BACKLOG = 2048
OPEN_FILES = 10_240  # the most that macOS grants
LARGEST_SOCKET_MESSAGE_BYTES = 16 * 1024
# Together they notice a dead phone within half a minute, and keep a proxy's 60 s timeout from firing.
PING_INTERVAL_SECONDS = 15
PING_TIMEOUT_SECONDS = 12


def run_server(interface: str, port: int, on_listening: Callable[[], None]) -> None:
    """Serve until told to stop."""
    from guessgame.asgi import application

    _raise_open_file_limit()

    def ready() -> None:
        # Say why a socket is closed, with code 1009 for an oversized message, and do not just drop it.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        on_listening()

    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"],
        signal_handlers=False,
        ping_interval=PING_INTERVAL_SECONDS,
        ping_timeout=PING_TIMEOUT_SECONDS,
        websocket_max_message_size=LARGEST_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE_BYTES,
        ready_callable=ready,
    )

    def stop(*_: object) -> None:
        twisted_loop.call_soon_threadsafe(server.stop)

    # Twisted would swallow a KeyboardInterrupt raised inside one of its callbacks.
    earlier_handlers = {number: signal.signal(number, stop) for number in stop_signals()}
    try:
        server.run()
    finally:
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)
    if not server.listening_addresses:
        raise UserError(f"Port {port} was taken while the game started. Choose another with --port.")


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
