"""How many guests, rooms and the like one address may make in an hour, in this process."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from threading import Lock
from time import monotonic

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from corpora.errors import Refusal
from corpora.marks import translatable

_HOUR_SECONDS = 3600
_PLAYERS_RESERVE = 3  # Their own, for when a neighbour has used up the address's.

_counting = Lock()


class TooMany(Refusal):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            translatable(
                "Your network has started too many things here in the last hour. Try again in {seconds} s."
            ),
            code="too_many",
            seconds=seconds,
        )


@lru_cache(maxsize=10_000)
def network_of(address: str) -> str:
    """One IPv6 visitor can use any address of a /64."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


@dataclass(slots=True)
class _Bucket:
    size: int
    used: float = 0
    counted_at: float = 0

    def take(self) -> int:
        """0, or else the seconds until there is one to take."""
        now, each_second = monotonic(), self.size / _HOUR_SECONDS
        self.used, self.counted_at = max(0, self.used - (now - self.counted_at) * each_second), now
        if (lacking := self.used + 1 - self.size) > 0:
            return ceil(lacking / each_second)
        self.used += 1
        return 0


@lru_cache(maxsize=50_000)
def _bucket(_ration: "Ration", _owner: Hashable, size: int) -> _Bucket:
    return _Bucket(size)


@dataclass(eq=False)
class Ration:
    for_each_person: int

    def take(self, request: HttpRequest, player_id: int | None = None) -> None:
        """Raises `TooMany`, and notes the wait on the request for `with_any_wait`."""
        with _counting:
            wait = self._of_address(request).take()
            if not wait or (player_id and not _bucket(self, player_id, _PLAYERS_RESERVE).take()):
                return
        request.META["retry_after"] = wait
        raise TooMany(wait)

    def give_back(self, request: HttpRequest) -> None:
        with _counting:
            self._of_address(request).used -= 1

    def _of_address(self, request: HttpRequest) -> _Bucket:
        network = network_of(request.META.get("REMOTE_ADDR", ""))
        return _bucket(self, network, self.for_each_person * settings.PEOPLE_PER_ADDRESS)


def with_any_wait(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if seconds := request.META.get("retry_after"):
        response.status_code, response["Retry-After"] = HTTPStatus.TOO_MANY_REQUESTS, seconds
    return response


GUESTS = Ration(2)
# Apart from the other guests, so that a flood of Plays keeps no pupil out of a lesson.
GUESTS_AT_DOORS = Ration(4)
ROOMS = Ration(1)
ACCOUNTS = Ration(1)
LEAGUES = Ration(1)
SENTENCES = Ration(2)
