"""Daphne's HTTP and websocket protocols, with the limits that they lack.

Daphne would buffer for ever for a client that never reads. So both register as producers, which Twisted
pauses while a connection's buffer is full.
"""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

MOST_UNSENT_BYTES = 1024 * 1024
LONGEST_STALL_SECONDS = 60


class _Flow(asyncio.Event):
    """A Twisted producer, which is set while more may be written."""

    def __init__(self) -> None:
        super().__init__()
        self.set()

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set


class CappedRequest(WebRequest):  # type: ignore[misc]
    """It keeps only as much of a body as its `arrivals.Channel` accepts."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each upload on the event loop, though only Django's reading of it is used.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def handleContentChunk(self, data: bytes) -> None:
        if self.channel.accepts(data):
            super().handleContentChunk(data)

    async def send_piece(self, message: Any) -> None:
        """Returns when the client is ready for the next."""
        if self.channel is None:
            return
        self.registerProducer(flow := _Flow(), streaming=True)
        try:
            self.handle_reply(message)
            await asyncio.wait_for(flow.wait(), LONGEST_STALL_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()
        finally:
            if self.channel:
                self.unregisterProducer()

    def handle_exception(self, exception: Exception) -> None:
        try:
            super().handle_exception(exception)
        except ValueError:  # The reply has begun. Cutting it short tells the client that it is not whole.
            self.transport.abortConnection()


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _unsent_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self._flow = _Flow()
        self.unregisterProducer()  # The HTTP channel that the connection began as.
        self.registerProducer(self._flow, streaming=True)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        self._unsent_bytes = 0 if self._flow.is_set() else self._unsent_bytes + len(data)
        if self._unsent_bytes > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().sendData(data, *args, **kwargs)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Daphne's own would apply the limit on what clients send to our messages too.
        if self.state == self.STATE_OPEN:
            self.sendPreparedMessage(self.factory.prepareMessage(content.encode()))

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # Daphne's own fails, with a traceback, on a socket whose handshake was malformed.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)
