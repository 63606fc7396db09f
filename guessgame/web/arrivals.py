"""A connection until its request is whole. Daphne would wait for any body, of any size, for ever.

A request that comes in one read, as nearly all do, is never counted or timed.
"""

# Twisted's channel has few annotations.
# mypy: allow-untyped-calls

import asyncio
from enum import Enum, auto
from http import HTTPStatus
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, QueryDict, parse_cookie
from twisted.web.http import HTTPChannel

from corpora.errors import Refusal
from games.live.conversation import UNAVAILABLE
from games.shared.rations import network_of
from guessgame.web.body_limits import IMPORT, NOT_A_TEACHER, ORDINARY, calling_teacher_id, limit_at
from guessgame.web.proxy import client_address
from guessgame.web.shares import Shares, places_for
from guessgame.web.turning_away import BUSY, TOO_SLOW, turned_away

GRACE_SECONDS = 10  # For the headers, and then again for the body.
SLOWEST_BYTES_A_SECOND = 500
LONGEST_PAUSE_SECONDS = 45
_QUERY_BYTES_READ = 200  # Django raises an error for a query with too many fields.
# Closing on a client that is still sending would reset the connection before it had read the refusal.
LINGER_SECONDS = 5

_PEOPLE = settings.PEOPLE_PER_ADDRESS
_idle: Shares["Channel"] = Shares(most_each=8 * _PEOPLE, most_in_all=12 * _PEOPLE)
_unfinished: Shares["Channel"] = Shares(most_each=2 * _PEOPLE, most_in_all=4 * _PEOPLE)
_uploads: Shares["Channel"] = Shares(most_each=2 * IMPORT.most_bytes, most_in_all=6 * IMPORT.most_bytes)


def cut_off_the_slow() -> None:
    now = monotonic()
    for channel in [each for each in (*_unfinished.party_of, *_uploads.party_of) if each.deadline < now]:
        channel.drop(TOO_SLOW, HTTPStatus.REQUEST_TIMEOUT)


class _Stage(Enum):
    IDLE = auto()
    HEADERS = auto()
    BODY = auto()
    WHOLE = auto()
    REFUSED = auto()


class Channel(HTTPChannel):
    transport: Any
    deadline = 0.0
    _stage = _Stage.IDLE
    _is_counted = False
    _limit = ORDINARY
    _body_bytes = 0
    _vetting: asyncio.Task[None] | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self._peer: str = self.transport.getPeer().host
        self._rest()

    def requestDone(self, request: Any) -> None:
        self._rest()
        super().requestDone(request)

    def connectionLost(self, reason: Any = None) -> None:
        self._enter(_Stage.REFUSED)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if self._stage is _Stage.IDLE:
            self._enter(_Stage.HEADERS)
        if self._stage is not _Stage.REFUSED:
            super().dataReceived(data)
        if self._stage in (_Stage.HEADERS, _Stage.BODY) and not self._is_counted:
            self._count_as_unfinished(GRACE_SECONDS)

    def allHeadersReceived(self) -> None:
        self._enter(_Stage.BODY)
        is_large = self.length is None or self.length > ORDINARY.most_bytes  # With no length, it is chunked.
        self._limit, self._body_bytes = limit_at(self._page()) if is_large else ORDINARY, 0
        if (self.length or 0) > self._limit.most_bytes:
            self._refuse(self._limit.refusal)
        elif self._limit is ORDINARY:
            super().allHeadersReceived()
        else:
            self.transport.pauseProducing()
            self._vetting = asyncio.ensure_future(self._read_on_for_a_teacher())
            super().allHeadersReceived()

    def _send100Continue(self) -> None:
        if not self._vetting:
            super()._send100Continue()

    def rawDataReceived(self, data: bytes) -> None:
        if self._stage is not _Stage.REFUSED:
            super().rawDataReceived(data)

    def accepts(self, piece: bytes) -> bool:
        """Each piece of the body buys time for the next."""
        self._body_bytes += len(piece)
        if self._body_bytes > self._limit.most_bytes:
            self._refuse(self._limit.refusal)
            return False
        earned = self.deadline + len(piece) / SLOWEST_BYTES_A_SECOND
        self.deadline = min(earned, monotonic() + LONGEST_PAUSE_SECONDS)
        return True

    def allContentReceived(self) -> None:
        if self._stage is not _Stage.REFUSED:
            self._enter(_Stage.WHOLE)
            super().allContentReceived()

    def drop(self, refusal: Refusal, status: HTTPStatus) -> None:
        if self._stage in (_Stage.HEADERS, _Stage.BODY):
            self._say(refusal, status)
            self.loseConnection()
        else:
            self.transport.abortConnection()
        self._enter(_Stage.REFUSED)

    async def _read_on_for_a_teacher(self) -> None:
        try:
            teacher_id = await calling_teacher_id(self._header(b"cookie").decode("latin-1"))
        except DatabaseError:
            self._vetting = None
            return self._refuse(UNAVAILABLE, HTTPStatus.SERVICE_UNAVAILABLE)
        self._vetting = None
        if teacher_id is None:
            return self._refuse(NOT_A_TEACHER)
        # Counted by teacher from here on, so that no neighbour can push a long upload out.
        _unfinished.discard(self)
        _uploads.add(self, teacher_id, self.length or self._limit.most_bytes)
        if _uploads.must_give_way(teacher_id):
            return self._refuse(BUSY, HTTPStatus.TOO_MANY_REQUESTS)
        self.deadline = monotonic() + LONGEST_PAUSE_SECONDS
        if self._header(b"expect").lower() == b"100-continue":
            self._send100Continue()
        self.transport.resumeProducing()
        return None

    def _enter(self, stage: _Stage) -> None:
        self._stage, self._is_counted = stage, False
        for shares in (_idle, _unfinished, _uploads):
            shares.discard(self)
        if self._vetting:
            self._vetting.cancel()
            self._vetting = None
            self.transport.resumeProducing()

    def _rest(self) -> None:
        self._enter(_Stage.IDLE)
        self._take_places(_idle, network_of(self._peer), 1)

    def _count_as_unfinished(self, seconds: float) -> None:
        self._is_counted, self.deadline = True, monotonic() + seconds
        forwarded = b"" if self._stage is _Stage.HEADERS else self._header(b"x-forwarded-for")
        expected = ORDINARY.most_bytes if self.length is None else min(self.length, ORDINARY.most_bytes)
        places = places_for(expected if self._stage is _Stage.BODY else 0)
        self._take_places(_unfinished, network_of(client_address(self._peer, forwarded)), places)

    def _take_places(self, shares: Shares["Channel"], network: str, places: int) -> None:
        """The oldest gives way, so a neighbour's request, which takes a moment, still gets through."""
        shares.add(self, network, places)
        while greediest := shares.must_give_way(network):
            next(iter(shares.items_of[greediest])).drop(BUSY, HTTPStatus.TOO_MANY_REQUESTS)

    def _refuse(self, refusal: Refusal, status: HTTPStatus = HTTPStatus.REQUEST_ENTITY_TOO_LARGE) -> None:
        if self._stage is _Stage.REFUSED:
            return
        self._say(refusal, status)
        self._enter(_Stage.REFUSED)
        self.transport.resumeProducing()
        self.transport.loseWriteConnection()
        self._count_as_unfinished(LINGER_SECONDS)

    def _say(self, refusal: Refusal, status: HTTPStatus) -> None:
        response = turned_away(self._request_so_far(), refusal, status)
        response["Connection"] = "close"
        self.transport.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n".encode() + response.serialize())

    def _request_so_far(self) -> HttpRequest:
        """Enough of it to tell the visitor's language."""
        request = HttpRequest()
        request.path = self._page()
        request.GET = QueryDict(getattr(self, "_path", b"").partition(b"?")[2][:_QUERY_BYTES_READ])
        if self.requests:
            request.COOKIES = parse_cookie(self._header(b"cookie").decode("latin-1"))
            request.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"accept-language").decode("latin-1")
        return request

    def _page(self) -> str:
        return getattr(self, "_path", b"").partition(b"?")[0].decode("latin-1")

    def _header(self, name: bytes) -> bytes:
        value: bytes = self.requests[-1].requestHeaders.getRawHeaders(name, [b""])[-1]
        return value
