"""A lesson's verdicts, alone and while simulated entries run flat out. On loopback; it stops by itself.

The pupils guess twice a second, and the entries make their final runs.
"""

import argparse
import asyncio
import gc
import json
import random
import time

import aiohttp

from benchmarks.apart import own_data_directory
from benchmarks.live.crowd import timed
from guessgame.database.starting import django_ready
from guessgame.web.event_loop import use_fast_event_loop
from tests.support.live_site import LiveSite
from tests.support.simulated_entries import tokens_for_a_new_arena

LONGEST_RUN_SECONDS = 300
STEADY_SECONDS = 10


class Runner:
    def __init__(self, http: aiohttp.ClientSession, token: str) -> None:
        self.http, self.token = http, token
        self.steps = 0

    async def ask(self, fields: str) -> dict:
        async with self.http.post("/live/arena/", data=f'{{"token":"{self.token}",{fields}}}') as response:
            response.raise_for_status()
            return json.loads(await response.read())

    async def make_final_run(self) -> None:
        reply = run = await self.ask('"type":"start","final":true')
        weights = json.dumps([{symbol: random.random() for symbol in run["alphabet"]}] * len(run["passages"]))
        while reply["result"] is None:
            step = f'"run":{run["run"]},"position":{self.steps}'
            reply = await self.ask(f'"type":"forecast",{step},"weights":{weights}')
            self.steps += 1


async def measure(site: LiveSite, pupils: int, entries: int) -> None:
    from benchmarks.live.lesson import Lesson
    from benchmarks.live.run import Run, milliseconds

    run = Run("arena", None, print, scale=1, pace=1, hall_players=pupils, with_model=False)
    async with run.connected_to([site.url]):
        lone, *runners = (Runner(run.sessions[0], token) for token in tokens_for_a_new_arena(entries + 1))
        lesson = Lesson(run, {"length": 100})
        players = lesson.pupils = [run.new_player() for _ in range(pupils)]
        await lesson.fill()
        await lesson.start_round()
        await lesson.sit_down()

        async def play(label: str) -> None:
            _, waits = await timed(
                players, (player.play_steadily(2 * STEADY_SECONDS, 0.5) for player in players)
            )
            print(f"Verdicts {label}: p50 {milliseconds(waits, 50)} ms, p99 {milliseconds(waits, 99)} ms")

        began = time.perf_counter()
        await lone.make_final_run()
        print(f"One final run alone: {time.perf_counter() - began:.1f} s")
        await play("alone")
        running = asyncio.gather(*(runner.make_final_run() for runner in runners))
        await play(f"as {entries} entries start")
        while not (running.done() or all(runner.steps for runner in runners)):
            await asyncio.sleep(0.1)
        steps, began = sum(runner.steps for runner in runners), time.perf_counter()
        await play(f"while {entries} entries run")
        rate = (sum(runner.steps for runner in runners) - steps) / (time.perf_counter() - began)
        print(f"Forecast messages a second: {rate:.0f}")
        running.cancel()
        (outcome,) = await asyncio.gather(running, return_exceptions=True)
        if isinstance(outcome, Exception):
            raise outcome
        await play("alone again")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=100, choices=range(1, 501), metavar="N")
    parser.add_argument("--entries", type=int, default=200, choices=range(1, 501), metavar="N")
    args = parser.parse_args()
    use_fast_event_loop()
    with own_data_directory() as folder, LiveSite(folder) as site:
        site.start()
        with django_ready():
            gc.disable()  # The simulated players' own pauses would count against the server.
            asyncio.run(asyncio.wait_for(measure(site, args.pupils, args.entries), LONGEST_RUN_SECONDS))


if __name__ == "__main__":
    main()
