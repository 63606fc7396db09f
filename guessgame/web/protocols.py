"""Daphne's HTTP and websocket protocols, with the limits that they lack."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

from guessgame.core.importing.refusal import MAX_FILE_BYTES, MEGABYTE

LARGEST_BODY_BYTES = MAX_FILE_BYTES + MEGABYTE
MOST_UNSENT_BYTES = 1024 * 1024


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would spool a body of any size to disk before Django could refuse it."""

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_beyond_cap(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        super().handleContentChunk(data)
        self._refuse_beyond_cap(self.content.tell())

    def _refuse_beyond_cap(self, size: int) -> None:
        if size > LARGEST_BODY_BYTES and not self.channel.transport.disconnecting:
            reason = f"That is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB."
            head = f"HTTP/1.1 413 Content Too Large\r\nContent-Length: {len(reason)}\r\nConnection: close"
            self.channel.transport.write(f"{head}\r\n\r\n{reason}".encode())
            self.channel.transport.loseConnection()


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def dataReceived(self, data: bytes) -> None:
        # Autobahn's own first builds a debug line for every read, at a twentieth of the cost of a guess.
        self._dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        # The limit on size is meant for what clients send, but Autobahn would apply it to ours too.
        limit: int = self.maxMessagePayloadSize  # type: ignore[has-type]
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limit
        # Daphne has no back-pressure: it would buffer for ever for a client that never reads.
        if self.transport._tempDataLen > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
