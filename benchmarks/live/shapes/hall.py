"""One large room, and the baselines that it is measured against."""

import asyncio
import json
import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.live.browser import Browser, http_to
from benchmarks.live.costs import cost_figures
from benchmarks.live.crowd import Player, timed
from benchmarks.live.lesson import Lesson
from benchmarks.live.run import Run, milliseconds
from corpora.models import MachinePlay
from games.models import Attempt
from tests.support.live_site import GUESSGAME, free_port, wait_until

STEADY_SECONDS = 10
FLAT_OUT_SECONDS = 3
VOTES = 2
MISSES = (2,)  # More than people make, so that one short round lasts through every measurement.
# Plain Daphne, on the same event loop as the game.
DAPHNE = """
from guessgame.web.event_loop import use_fast_event_loop
use_fast_event_loop()
from daphne.cli import CommandLineInterface
CommandLineInterface.entrypoint()
"""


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
                player.plan(attempt, text, MISSES)
                await player.connect()
            seconds, replies = await timed(
                players, (each.play_flat_out(FLAT_OUT_SECONDS) for each in players)
            )
            await asyncio.gather(*(player.close() for player in players))
    return len(replies) / seconds


async def vote(player: Player, code: str, round_number: int, position: int, answer: str) -> None:
    await asyncio.sleep(2 * random.random())
    value = random.choice([answer, "e"])
    ballot = {"room": code, "round": round_number, "position": position}
    await player.ask(json.dumps({"type": "vote", **ballot, "value": value}))


async def finish(player: Player) -> None:
    await player.guess(time.perf_counter())
    await player.fetch_result()


async def measure(run: Run) -> None:
    hall = Lesson(run, {"length": 30}, {"format": "vote"}, {"length": 100})
    (server,), code, note, count = run.meter.web, hall.room.code, run.note, run.scaled(run.hall_players)
    players = hall.pupils = [run.new_player(seat // 300) for seat in range(count)]
    await hall.open()
    newcomer = Browser(players[0].http, is_new=True)
    await newcomer.visit(f"/r/{code}/")
    await players[0].load(files := sorted(newcomer.cache))
    idle_bytes = server.memory_info().rss

    seconds, _ = await timed(players, (player.join(code) for player in players))
    note(players=count, join_1000_s=round(seconds, 1), play_page_kb=round(newcomer.bytes_loaded / 1000, 1))
    note(files_a_page=len(files))

    began = time.perf_counter()
    await hall.start_round()
    await hall.sit_down(MISSES)
    note(start_round_s=round(time.perf_counter() - began, 1))

    async def play_steadily() -> tuple[float, list[float]]:
        return await timed(players, (each.play_steadily(2 * STEADY_SECONDS, 0.5) for each in players))

    before = run.meter.read()
    seconds, latencies = await play_steadily()
    spent = run.meter.read() - before
    note(p50_ms=milliseconds(latencies, 50), p99_ms=milliseconds(latencies, 99))
    note(
        web_cpu_share=round(float(spent[0]) / seconds, 2),
        **cost_figures("hall", "guess", spent, len(latencies)),
    )
    note(kb_per_player=round((server.memory_info().rss - idle_bytes) / 1000 / count, 1))

    if run.with_model:
        scored = MachinePlay.objects.filter(machine="gpt2")
        scored_before = scored.count()
        with running(*GUESSGAME, "worker"):
            while scored.count() == scored_before:
                await asyncio.sleep(0.5)
            note(p99_ms_with_worker=milliseconds((await play_steadily())[1], 99))

    seconds, replies = await timed(players, (each.play_flat_out(FLAT_OUT_SECONDS) for each in players))
    rate = len(replies) / seconds
    note(guesses_per_s=round(rate))

    seconds, replies = await timed(players, (each.play_over_http(FLAT_OUT_SECONDS) for each in players))
    if replies:  # A small hall has used up its round by now.
        note(http_guesses_per_s=round(len(replies) / seconds))

    await asyncio.gather(*(player.play_flat_out(600) for player in players))
    before = run.meter.read()
    seconds, verdicts = await timed(players, (finish(player) for player in players))
    note(finish_verdict_p99_ms=milliseconds(verdicts, 99), finish_all_results_s=round(seconds, 1))
    note(**cost_figures("hall", "result", run.meter.read() - before, count))

    await hall.end_round()
    await hall.start_round()
    acknowledgements, reveals = [], []
    await asyncio.gather(*(each.until(lambda each=each: '"ballot":{' in each.room) for each in players))
    for position, answer in enumerate(hall.text[:VOTES]):
        votes = (vote(each, code, hall.round_number, position, answer) for each in players)
        acknowledgements += (await timed(players, votes))[1]
        revealed = (each.until(lambda e=each, p=position: tiles_in(e.room) > p) for each in players)
        reveals.append((await timed(players, revealed))[0])
    note(vote_p99_ms=milliseconds(acknowledgements, 99), vote_reveal_s=round(max(reveals), 2))
    await asyncio.gather(*(each.close() for each in run.players))

    await hall.end_round()
    await hall.start_round()
    number, text = hall.round_number, hall.text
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
