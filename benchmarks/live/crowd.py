"""Simulated players on real websockets, cheap enough to share two cores with the server."""

import asyncio
import json
import random
import time
from collections import deque
from collections.abc import Awaitable, Iterable

import aiohttp

MISSES_A_SYMBOL = 2  # More than people make, so that one short round lasts through every measurement.
PATIENCE_SECONDS = 120
WARNING_SECONDS = 0.2  # Lets every player’s task begin before the first guess is due.


class Player:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.http = http
        self.cookies: dict[str, str] = {}
        self.attempt = ""
        self.moves: deque[str] = deque()
        self.acknowledged = 0
        self.latencies: list[float] = []
        self.room = ""  # The latest such message, parsed only when wanted.
        self.news = asyncio.Event()
        self.is_closed = False
        self._due: deque[float] = deque()
        self._play_on_until = 0.0

    async def request(self, method: str, path: str, message: dict | None = None) -> bytes:
        async with self.http.request(method, path, headers=self._headers(), json=message) as response:
            response.raise_for_status()
            self.cookies |= {name: morsel.value for name, morsel in response.cookies.items()}
            return await response.read()

    async def connect(self, query: str = "") -> None:
        self.socket = await self.http.ws_connect(f"/ws/{query}", headers=self._headers())
        self._reader = asyncio.create_task(self._read())

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    async def join(self, code: str) -> None:
        """As a browser does: the room's page, Join, then the socket until it tells of the seat."""
        await self.request("GET", f"/r/{code}/")
        await self.request("POST", "/live/join/", {"type": "join", "room": code})
        await self.connect()
        await self.socket.send_json({"type": "watch", "room": code})
        await self.until(lambda: self.room)

    async def sit_down(self, round_number: int, text: str) -> None:
        await self.until(lambda: f'"round":{{"number":{round_number},' in self.room)
        self.plan(json.loads(self.room)["you"]["attempt"], text)
        await self.ask({"type": "resume", "attempt": self.attempt})

    def plan(self, attempt: str, text: str) -> None:
        self.attempt, self.is_closed = attempt, False
        guesses = [
            (position, value)
            for position, answer in enumerate(text)
            for value in (*"etaoi".replace(answer, "")[:MISSES_A_SYMBOL], answer)
        ]
        self.moves = deque(
            f'{{"type":"guess","attempt":"{attempt}","seq":{seq},"position":{position},"value":"{value}"}}'
            for seq, (position, value) in enumerate(guesses, start=1)
        )

    async def ask(self, message: dict) -> None:
        self._due.append(time.perf_counter())
        await self.socket.send_json(message)
        await self.answered()

    async def guess(self, due: float) -> None:
        self._due.append(due)
        await self.socket.send_str(self.moves.popleft())

    async def play_steadily(self, a_second: int, seconds: int) -> None:
        """On a schedule that never waits for the server, and timed from it, so that a stall cannot hide."""
        start = time.perf_counter() + WARNING_SECONDS + random.random() / a_second
        for index in range(a_second * seconds):
            due = start + index / a_second
            await asyncio.sleep(due - time.perf_counter())
            await self.guess(due)
        await self.answered()

    async def play_flat_out(self, seconds: float) -> None:
        """Until only the last guess is left, if that comes first."""
        self._play_on_until = time.perf_counter() + seconds
        if len(self.moves) > 1:
            await self.guess(time.perf_counter())
        await self.answered()

    async def play_over_http(self, seconds: float) -> None:
        """Flat out, as on a network that blocks sockets."""
        until = time.perf_counter() + seconds
        while (sent := time.perf_counter()) < until and len(self.moves) > 1:
            (reply,) = json.loads(await self.request("POST", "/live/", json.loads(self.moves.popleft())))
            assert reply["type"] == "verdict", reply
            self.latencies.append(time.perf_counter() - sent)
            self.acknowledged += 1

    async def answered(self) -> None:
        await self.until(lambda: not self._due)

    async def until(self, condition) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                if self._reader.done():
                    raise ConnectionError("the socket closed") from self._reader.exception()
                self.news.clear()
                await self.news.wait()

    async def _read(self) -> None:
        try:
            async for message in self.socket:
                await self._take(message.data)
        finally:
            self.news.set()

    async def _take(self, text: str) -> None:
        kind = text[8:18].strip(' "').partition('"')[0]
        if kind == "room":
            self.room = text
        elif kind == "closed":
            self.is_closed = True
        elif kind == "error" and "too_late" not in text:
            raise RuntimeError(text)
        else:
            now = time.perf_counter()
            self.latencies.append(now - self._due.popleft())
            self.acknowledged += kind == "verdict"
            if now < self._play_on_until and len(self.moves) > 1:
                return await self.guess(now)
        self.news.set()

    def _headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}


def http_to(url: str) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        url, connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
    )


async def timed(players: list[Player], tasks: Iterable[Awaitable]) -> tuple[float, list[float]]:
    """The seconds that the tasks took together, and every reply's latency."""
    for player in players:
        player.latencies.clear()
    started = time.perf_counter()
    await asyncio.gather(*tasks)
    return time.perf_counter() - started, [each for player in players for each in player.latencies]
