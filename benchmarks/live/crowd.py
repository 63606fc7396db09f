"""Simulated players who say what the pages say, cheaply enough to share two cores with the server."""

import asyncio
import json
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable

from benchmarks.live.browser import Browser
from benchmarks.live.page_timings import PING_SECONDS, POLL_SECONDS

USUAL_MISSES = (1, 0, 0)  # At each position in turn.
PATIENCE_SECONDS = 120
WARNING_SECONDS = 0.2  # Lets every player’s task begin before the first guess is due.
_PING = '{"type":"ping"}'


class Player(Browser):
    def __init__(self, *arguments, has_socket: bool = True, **options) -> None:
        super().__init__(*arguments, **options)
        self.has_socket = has_socket
        self.attempt = ""
        self.moves: deque[str] = deque()
        self.acknowledged = 0
        self.latencies: list[float] = []
        self.room = self.snapshot = ""  # The latest such messages, parsed only when wanted.
        self.is_closed = False
        self.expected_errors = ["too_late"]
        self._socket = None
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._tasks: list[asyncio.Task] = []
        self._news = asyncio.Event()
        self._due: deque[float] = deque()
        self._play_on_until = 0.0
        self._has_sent = False

    async def connect(self, query: str = "") -> None:
        self._socket = await self.http.ws_connect(f"/ws/{query}", headers=self.headers)
        self._keep(self._read())

    async def dial(self, follow: dict | None = None, query: str = "") -> None:
        """As live/connection.js does. `follow` is the message that asks for a room's news."""
        if self.has_socket:
            await self.connect(query)
            await self.ask(_PING)
            self._keep(self._ping())
        else:
            self._keep(self._post())
        if follow:
            await self.send(json.dumps(follow))
            await self.until(lambda: self.room)
            if not self.has_socket:
                self._keep(self._poll(json.dumps(follow)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._socket:
            await self._socket.close()

    async def join(self, code: str) -> None:
        await self.visit(f"/r/{code}/")
        await self.take_seat(code)
        await self.watch(code)

    async def watch(self, code: str) -> None:
        await self.dial({"type": "watch", "room": code})

    async def take_seat(self, code: str) -> None:
        reply = await self.request("POST", "/live/join/", json.dumps({"type": "join", "room": code}))
        assert b'"seated"' in reply, reply

    async def sit_down(self, round_number: int, text: str, misses: tuple[int, ...] = USUAL_MISSES) -> None:
        await self.until(lambda: f'"round":{{"number":{round_number},' in self.room)
        self.plan(json.loads(self.room)["you"]["attempt"], text, misses)
        await self.resume(self.attempt)

    async def resume(self, attempt: str) -> None:
        await self.ask(f'{{"type":"resume","attempt":"{attempt}"}}')
        self.latencies.clear()

    def plan(self, attempt: str, text: str, misses: tuple[int, ...] = USUAL_MISSES) -> None:
        self.attempt, self.is_closed, self.acknowledged = attempt, False, 0
        guesses = [
            (position, value)
            for position, answer in enumerate(text)
            for value in (*"etaoi".replace(answer, "")[: misses[position % len(misses)]], answer)
        ]
        self.moves = deque(
            f'{{"type":"guess","attempt":"{attempt}","seq":{seq},"position":{position},"value":"{value}"}}'
            for seq, (position, value) in enumerate(guesses, start=1)
        )

    async def send(self, message: str) -> None:
        self._has_sent = True
        if self.has_socket:
            await self._socket.send_str(message)
        else:
            self._outbox.put_nowait(message)

    async def ask(self, message: str) -> None:
        self._due.append(time.perf_counter())
        await self.send(message)
        await self.answered()

    async def guess(self, due: float) -> None:
        self._due.append(due)
        await self.send(self.moves.popleft())

    async def play_steadily(self, guesses: int, interval: float) -> float:
        """On a schedule that never waits for the server, and timed from it, so that a stall cannot hide.

        Gives the time at which the last guess was due.
        """
        start = time.perf_counter() + WARNING_SECONDS + random.random() * interval
        for index in range(guesses):
            due = start + index * interval
            await asyncio.sleep(due - time.perf_counter())
            await self.guess(due)
        await self.answered()
        return due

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
            reply = await self.request("POST", "/live/", self.moves.popleft())
            assert reply.startswith(b'[{"type":"verdict"'), reply
            self.latencies.append(time.perf_counter() - sent)
            self.acknowledged += 1

    async def fetch_result(self) -> None:
        """As a room's page does, while the end of the sentence unrolls."""
        await self.until(lambda: self.is_closed)
        await self.visit(f"/rounds/{self.attempt}/result/")

    async def answered(self) -> None:
        await self.until(lambda: not self._due)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                for task in self._tasks:
                    if task.done():
                        raise ConnectionError("the connection ended") from task.exception()
                self._news.clear()
                await self._news.wait()

    def _keep(self, work: Coroutine) -> None:
        self._tasks.append(asyncio.create_task(work))
        self._tasks[-1].add_done_callback(lambda _: self._news.set())

    async def _read(self) -> None:
        async for message in self._socket:
            await self._take(message.data)

    async def _ping(self) -> None:
        # Pages are not opened in step, though simulated ones may be.
        await asyncio.sleep(random.random() * PING_SECONDS)
        while True:
            if not self._has_sent:
                await self.send(_PING)
            self._has_sent = False
            await asyncio.sleep(PING_SECONDS)

    async def _post(self) -> None:
        while True:
            replies = (await self.request("POST", "/live/", await self._outbox.get())).decode()
            self.is_closed |= '{"type":"closed"' in replies  # The only reply that follows another.
            await self._take(replies[1:-1])

    async def _poll(self, message: str) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._outbox.empty() and not self._due:
                await self.send(message)

    async def _take(self, text: str) -> None:
        kind = text[8:18].strip(' "').partition('"')[0]
        if kind == "room":
            self.room = text
        elif kind == "closed":
            self.is_closed = True
        elif kind == "pong" and len(self._tasks) > 1:
            return  # Only the first, before the pinging starts, is waited for.
        elif kind == "error" and json.loads(text)["code"] not in self.expected_errors:
            raise RuntimeError(text)
        else:
            now = time.perf_counter()
            self.latencies.append(now - self._due.popleft())
            self.acknowledged += kind == "verdict"
            if kind == "snapshot":
                self.snapshot = text
            if now < self._play_on_until and len(self.moves) > 1:
                return await self.guess(now)
        self._news.set()


async def timed(players: list[Player], tasks: Iterable[Awaitable]) -> tuple[float, list[float]]:
    """The seconds that the tasks took together, and every reply's latency."""
    for player in players:
        player.latencies.clear()
    started = time.perf_counter()
    await asyncio.gather(*tasks)
    return time.perf_counter() - started, latencies_of(players)


def latencies_of(players: list[Player]) -> list[float]:
    return [each for player in players for each in player.latencies]
