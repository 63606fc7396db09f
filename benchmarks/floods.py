"""Four ways for one visitor to spoil it for the rest, against a server of its own with the default limits.

.venv/bin/python -m benchmarks.floods [--small-disk FOLDER]

During each, a simulated player at the flooder's address keeps guessing, and a visitor elsewhere keeps
opening the home page. The full disk needs an empty file system of 200 to 500 MB, such as a tmpfs, which it
fills. Without one that case is left out.
"""

import argparse
import asyncio
import resource
import shutil
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from benchmarks.apart import own_data_directory
from tests.sockets.client import SocketClient
from tests.support.live_site import LiveSite, wait_until

FLOODER, ELSEWHERE, SCHOOL = "192.0.2.1", "192.0.2.2", "192.0.2.3"
CSRF = f"Cookie: guessgame_csrf={'a' * 32}\r\nX-CSRFToken: {'a' * 32}"
MEGABYTE = bytes(1_000_000)
LARGEST_DISK_BYTES = 600_000_000
FULL_SECONDS = 12


def visitor(site: LiveSite, address: str) -> SocketClient:
    headers = {"X-Forwarded-For": address}
    return SocketClient(site, httpx.Client(base_url=site.url, headers=headers, timeout=120, trust_env=False))


async def play(site: LiveSite, address: str, length: int = 0, megabytes_sent: int = 0) -> str:
    """Press Play as a stranger, with a body that may never come. Gives the answer's status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"Host: localhost\r\nX-Forwarded-For: {address}\r\n{CSRF}\r\nContent-Length: {length}"
    writer.write(f"POST /play/ HTTP/1.1\r\n{head}\r\n\r\n".encode())
    answer = asyncio.ensure_future(reader.readline())
    try:
        with suppress(ConnectionError):
            for _ in range(megabytes_sent):
                writer.write(MEGABYTE)
                await writer.drain()
        return (await answer)[9:12].decode() or "closed"
    except ConnectionError:
        return "closed"
    finally:
        writer.close()


async def flood(site: LiveSite, count: int, length: int = 0, megabytes_sent: int = 0) -> None:
    answers = asyncio.gather(*(play(site, FLOODER, length, megabytes_sent) for _ in range(count)))
    print(f"  The flooder's answers: {dict(Counter(await answers))}")


async def flood_beside_a_school(site: LiveSite) -> None:
    _, *pupils = await asyncio.gather(flood(site, 2000), *(play(site, SCHOOL) for _ in range(300)))
    print(f"  300 pupils' answers: {dict(Counter(pupils))}")


@contextmanager
def watched(site: LiveSite, player: SocketClient, title: str) -> Iterator[None]:
    over, process, elsewhere = threading.Event(), psutil.Process(site.process.pid), visitor(site, ELSEWHERE)

    def most(measure: Callable[[], float]) -> float:
        readings = [measure()]
        while not over.wait(0.5):
            readings.append(measure())
        return max(readings)

    def seconds(action: Callable[[], object]) -> float:
        began = time.perf_counter()
        action()
        return time.perf_counter() - began

    print(title)
    with ThreadPoolExecutor() as threads:
        memory = threads.submit(most, lambda: process.memory_info().rss / 1e6)
        page = threads.submit(most, lambda: seconds(lambda: elsewhere.http.get("/").raise_for_status()))
        verdict = threads.submit(most, lambda: seconds(lambda: player.guess(next_move(player))))
        began = time.perf_counter()
        try:
            yield
        finally:
            over.set()
    print(f"  Over in {time.perf_counter() - began:.1f} s, with at most {memory.result():.0f} MB")
    print(f"  Slowest home page {page.result():.2f} s, slowest verdict {verdict.result():.2f} s")


def next_move(player: SocketClient) -> str | None:
    """A guess and then giving up, so that a round lasts."""
    return None if player.seq % 2 else "q"


def fill_the_disk(site: LiveSite, player: SocketClient) -> None:
    def health() -> int:
        return player.http.get("/healthz").status_code

    print("A full disk")
    printed, filler = site.output, site.data_directory / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while True:
            file.write(MEGABYTE)
    answers: Counter[str] = Counter()
    healths: Counter[int] = Counter()
    until = time.monotonic() + FULL_SECONDS
    while time.monotonic() < until:
        answers[asyncio.run(play(site, ELSEWHERE))] += 1
        reply = player.guess(next_move(player))
        answers[reply.get("code", reply["type"])] += 1
        healths[health()] += 1
    filler.unlink()
    freed = time.monotonic()
    wait_until(lambda: health() == 200, "it recovers")
    print(f"  Plays and guesses: {dict(answers)}; /healthz: {dict(healths)}")
    print(f"  Healthy {time.monotonic() - freed:.1f} s after space was freed")
    print(f"  A Play then gets {asyncio.run(play(site, ELSEWHERE))}, and the log has gained:")
    print(site.output.removeprefix(printed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small-disk", type=Path)
    disk = parser.parse_args().small_disk
    if disk and shutil.disk_usage(disk).total > LARGEST_DISK_BYTES:
        parser.error(f"{disk} is on too large a disk to fill.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with own_data_directory(disk=disk) as directory, LiveSite(directory) as site:
        site.start()
        player = visitor(site, FLOODER)
        print(f"At rest: {psutil.Process(site.process.pid).memory_info().rss / 1e6:.0f} MB")
        for title, case in (
            ("Twenty posts of 49 MB", lambda: flood(site, 20, 49 * len(MEGABYTE), 49)),
            ("3,000 bodies that never come", lambda: flood(site, 3000, 1000)),
            ("2,000 Plays, and 300 from a school", lambda: flood_beside_a_school(site)),
        ):
            player.play()
            with watched(site, player, title):
                asyncio.run(case())
        if disk:
            player = visitor(site, ELSEWHERE)
            player.play()
            fill_the_disk(site, player)


if __name__ == "__main__":
    main()
