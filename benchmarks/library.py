"""Time verdicts while the whole library loads, and then without it. Weigh the process that loads it.

GUESSGAME_LIBRARY_DIR=FOLDER .venv/bin/python -m benchmarks.library

A hundred simulated players each guess twice a second meanwhile.
"""

import asyncio
import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from benchmarks.apart import own_data_directory
from benchmarks.live.crowd import timed
from guessgame.database.starting import django_ready
from tests.support.live_site import LiveSite

PLAYERS = 100
GUESSES_A_SECOND = 2
ROUND_SECONDS = 40  # A round of 30 symbols lasts a simulated player 90 guesses.
MOST_ROUNDS = 12  # As many as a plan may have.


class Scales:
    """Watches the server's job processes."""

    def __init__(self, site: LiveSite) -> None:
        self._server = psutil.Process(site.process.pid)
        self.peak_bytes, self.cpu_seconds, self.last_seen = 0, 0.0, time.perf_counter()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            with suppress(psutil.Error):
                for child in self._server.children(recursive=True):
                    if "corpora.jobs.fetch_library" in child.cmdline():
                        self.peak_bytes = max(self.peak_bytes, child.memory_info().rss)
                        self.cpu_seconds, self.last_seen = sum(child.cpu_times()[:2]), time.perf_counter()


async def measure(site: LiveSite) -> None:
    from benchmarks.live.lesson import Lesson
    from benchmarks.live.run import Run, milliseconds
    from corpora.library.actions import want
    from corpora.library.catalogue import entries_in
    from corpora.library.queries import due_entries
    from corpora.text.languages import LANGUAGES

    run = Run("library", None, print, scale=1, pace=1, hall_players=PLAYERS, with_model=False)
    async with run.connected_to([site.url]):
        lesson = Lesson(run, *[{"length": 30}] * MOST_ROUNDS)
        players = lesson.pupils = [run.new_player() for _ in range(PLAYERS)]
        await lesson.fill()

        async def play(label: str, is_unfinished: Callable[[], object]) -> None:
            latencies: list[float] = []
            while not latencies or is_unfinished():
                await lesson.start_round()
                await lesson.sit_down(misses=(2,))
                guesses = GUESSES_A_SECOND * ROUND_SECONDS
                guessing = (each.play_steadily(guesses, 1 / GUESSES_A_SECOND) for each in players)
                latencies += (await timed(players, guessing))[1]
                await lesson.end_round()
            p99, worst = milliseconds(latencies, 99), milliseconds(latencies, 100)
            print(f"{label}: {len(latencies):,} verdicts, p99 {p99} ms, worst {worst} ms", flush=True)

        for label, codes in (("English", ["en"]), ("the other languages", LANGUAGES)):
            scales, began = Scales(site), time.perf_counter()
            watching = asyncio.create_task(scales.watch())
            want([entry for code in codes for entry in entries_in(code)])
            await play(f"Loading {label}", due_entries)
            watching.cancel()
            seconds, megabytes = scales.last_seen - began, scales.peak_bytes / 1e6
            print(f"  It took {seconds:.0f} s, {scales.cpu_seconds:.0f} CPU-seconds and {megabytes:.0f} MB")
        await play("Loading nothing", lambda: False)


def main() -> None:
    if not os.environ.get("GUESSGAME_LIBRARY_DIR"):
        sys.exit("Set GUESSGAME_LIBRARY_DIR to a folder of the library's archives.")
    # It starts without the library, which is asked for once the players are seated.
    with own_data_directory() as folder, LiveSite(folder) as site:
        site.start()
        with django_ready():
            gc.disable()  # The simulated players' own pauses would count against the server.
            asyncio.run(measure(site))
        print("\n".join(line for line in site.output.splitlines() if line.startswith("The library")))


if __name__ == "__main__":
    main()
