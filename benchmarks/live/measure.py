"""Each measurement of the live path. docs/performance.md explains the figures."""

import asyncio
import json
import random
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from posixpath import dirname, join, normpath

import numpy as np
import psutil

from benchmarks.live.crowd import Player, http_to, timed
from benchmarks.live.hall import Hall
from corpora.models import MachinePlay
from games.models import Attempt
from tests.support.live_site import GUESSGAME, LiveSite, free_port, wait_until

STEADY_SECONDS = 10
FLAT_OUT_SECONDS = 5
VOTES = 4
# Plain Daphne, on the same event loop as the game.
DAPHNE = """
from guessgame.web.event_loop import use_fast_event_loop
use_fast_event_loop()
from daphne.cli import CommandLineInterface
CommandLineInterface.entrypoint()
"""


def milliseconds(latencies: list[float], percentile: int) -> float:
    return round(1000 * float(np.percentile(latencies, percentile)), 1)


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


async def baseline_rate(application: str, attempts: list[str], text: str) -> float:
    port = free_port()
    endpoint = f"tcp:port={port}:interface=127.0.0.1:backlog=2048"
    with running(
        sys.executable, "-c", DAPHNE, "-v0", "-e", endpoint, f"benchmarks.live.baselines:{application}"
    ):
        wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0, "the baseline listens")
        async with http_to(f"http://127.0.0.1:{port}") as http:
            players = [Player(http) for _ in attempts]
            for player, attempt in zip(players, attempts, strict=True):
                player.plan(attempt, text)
                await player.connect()
            seconds, replies = await timed(
                players, (each.play_flat_out(FLAT_OUT_SECONDS) for each in players)
            )
            await asyncio.gather(*(player.close() for player in players))
    return len(replies) / seconds


async def page_sizes(player: Player, path: str) -> dict[str, int]:
    """The bytes of the page, and of every file that it loads, as sent with compression."""
    waiting, sizes = [path], {}
    while waiting:
        if (address := waiting.pop()) not in sizes:
            async with player.http.get(address, headers=player._headers()) as response:
                body = await response.text()
                sizes[address] = int(response.headers["Content-Length"])
            waiting += re.findall(r'(?:src|href)="(/static/[^"]+)"', body)
            waiting += [
                normpath(join(dirname(address), each))
                for each in re.findall(r'^import .*?"(.+)"', body, re.M)
            ]
    return sizes


async def fetch_all(player: Player, addresses: list[str]) -> None:
    for address in addresses:
        await player.request("GET", address)


async def vote(player: Player, code: str, round_number: int, position: int, answer: str) -> None:
    await asyncio.sleep(2 * random.random())
    value = random.choice([answer, "e"])
    await player.ask(
        {"type": "vote", "room": code, "round": round_number, "position": position, "value": value}
    )


async def finish(player: Player) -> None:
    await player.guess(time.perf_counter())
    await player.until(lambda: player.is_closed)
    await player.request("GET", f"/rounds/{player.attempt}/result/")


async def measure(site: LiveSite, count: int, with_model: bool, note) -> None:
    """Calls `note` with each figure as it is found."""
    hall = Hall({"length": 30}, {"format": "vote"}, {"length": 100})
    server, code = psutil.Process(site.process.pid), hall.room.code
    async with http_to(site.url) as http:
        players, projector, host = [Player(http) for _ in range(count)], Player(http), Player(http)
        host.cookies = hall.host_cookies()
        await projector.connect(f"?screen={hall.room.screen_key}")
        await projector.socket.send_json({"type": "project"})
        await host.connect()
        await host.socket.send_json({"type": "host", "lesson": hall.room.pk})
        await host.request("GET", f"/r/{code}/")
        idle_bytes = server.memory_info().rss

        seconds, _ = await timed(players, (player.join(code) for player in players))
        sizes = await page_sizes(players[0], f"/r/{code}/")
        note(join_1000_s=round(seconds, 1), play_page_kb=round(sum(sizes.values()) / 1000, 1))
        files = [address for address in sizes if address.startswith("/static/")]
        seconds, _ = await timed(players, (fetch_all(player, files) for player in players))
        note(files_a_page=len(files), files_1000_s=round(seconds, 1))

        number, text = await asyncio.to_thread(hall.next_round)
        seconds, _ = await timed(players, (player.sit_down(number, text) for player in players))
        note(start_round_s=round(seconds, 1))

        async def play_steadily() -> list[float]:
            return (await timed(players, (each.play_steadily(2, STEADY_SECONDS) for each in players)))[1]

        cpu_before = sum(server.cpu_times()[:2])
        began = time.perf_counter()
        latencies = await play_steadily()
        cpu_share = (sum(server.cpu_times()[:2]) - cpu_before) / (time.perf_counter() - began)
        note(p50_ms=milliseconds(latencies, 50), p99_ms=milliseconds(latencies, 99))
        note(web_cpu_share=round(cpu_share, 2))
        note(kb_per_player=round((server.memory_info().rss - idle_bytes) / 1000 / count, 1))

        if with_model:
            with running(*GUESSGAME, "worker"):
                scored = MachinePlay.objects.filter(machine="gpt2")
                while not scored.exists():
                    await asyncio.sleep(0.5)
                note(p99_ms_with_worker=milliseconds(await play_steadily(), 99))

        seconds, replies = await timed(players, (each.play_flat_out(FLAT_OUT_SECONDS) for each in players))
        rate = len(replies) / seconds
        note(guesses_per_s=round(rate))

        seconds, replies = await timed(players, (each.play_over_http(FLAT_OUT_SECONDS) for each in players))
        note(http_guesses_per_s=round(len(replies) / seconds))

        await asyncio.gather(*(player.play_flat_out(600) for player in players))
        seconds, verdicts = await timed(players, map(finish, players))
        note(finish_verdict_p99_ms=milliseconds(verdicts, 99), finish_all_results_s=round(seconds, 1))

        number, text = await asyncio.to_thread(hall.next_round)
        acknowledgements, reveals = [], []
        await asyncio.gather(*(each.until(lambda each=each: '"ballot":{' in each.room) for each in players))
        for position, answer in enumerate(text[:VOTES]):
            _, latencies = await timed(
                players, (vote(each, code, number, position, answer) for each in players)
            )
            acknowledgements += latencies
            revealed = (each.until(lambda e=each, p=position: tiles_in(e.room) > p) for each in players)
            reveals.append((await timed(players, revealed))[0])
        note(vote_p99_ms=milliseconds(acknowledgements, 99), vote_reveal_s=round(max(reveals), 2))
        note(lost=sum(player.acknowledged for player in players) - hall.guesses_stored())
        await asyncio.gather(*(each.close() for each in (*players, projector, host)))

    number, text = await asyncio.to_thread(hall.next_round)
    attempts = [
        str(pk)
        for pk in Attempt.objects.filter(round__room=hall.room, round__number=number).values_list(
            "pk", flat=True
        )
    ]
    echo, orm = [await baseline_rate(name, attempts, text) for name in ("echo", "orm_per_guess")]
    note(echo_per_s=round(echo), orm_per_guess_per_s=round(orm))
    note(ratio_to_echo=round(rate / echo, 2), ratio_to_orm_per_guess=round(rate / orm, 1))


def tiles_in(room: str) -> int:
    return len(json.loads(room)["ballot"]["tiles"])
