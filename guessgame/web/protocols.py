"""Daphne's HTTP and websocket protocols, with the limits that they lack."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

from corpora.reading.refusal import MAX_FILE_BYTES, MEGABYTE

LARGEST_BODY_BYTES = MAX_FILE_BYTES + MEGABYTE
MOST_UNSENT_BYTES = 1024 * 1024


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would spool a body of any size to disk before Django could refuse it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each upload on the event loop, though only Django's reading of it is used.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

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

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # Daphne's own fails, with a traceback, on a socket whose handshake was malformed.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)

    def onMessageEnd(self) -> None:
        # Autobahn's own goes on to make two futures for an event that nothing listens to.
        if not self.failedByMe:
            self.onMessage(b"".join(self.message_data), self.message_is_binary)
        self.message_data.clear()

    def serverSend(self, content: str, binary: bool = False) -> None:
        """Straight to the socket. Twisted would first ask the loop to watch it, and then to stop."""
        if self.state != self.STATE_OPEN:
            return
        # Not `sendMessage`, which would apply the limit on what clients send to ours too.
        frame, transport = self.factory.prepareMessage(content.encode()).payloadHybi, self.transport
        unsent_bytes = len(transport.dataBuffer) + transport._tempDataLen
        sent = 0 if unsent_bytes else transport.writeSomeData(frame)
        # Daphne has no back-pressure: it would buffer for ever for a client that never reads.
        if not isinstance(sent, int) or unsent_bytes > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
        elif sent < len(frame):
            transport.write(frame[sent:])
