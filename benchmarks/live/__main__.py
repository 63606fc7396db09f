"""Drives the real server on loopback with simulated players. It stops by itself."""

import argparse
import asyncio
import gc
import json
import os
import resource
import shutil
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

from benchmarks.apart import own_data_directory
from corpora.machines.gpt2.files import FILES
from guessgame.database.starting import django_ready
from guessgame.web.event_loop import use_fast_event_loop
from tests.operating.daemons import Redis
from tests.support.gpt2_fixture import CACHE
from tests.support.live_site import LiveSite

LONGEST_SHAPE_SECONDS = 300
OPEN_FILES = 16_384
SHAPES = ("hall", "classes", "two_processes", "solo", "capacity", "bystander", "download")


def main() -> None:
    args = _arguments()
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    use_fast_event_loop()
    figures, began = {"scale": args.scale, "pace": args.pace}, time.perf_counter()

    def note(**found: float) -> None:
        figures.update(found)
        for key, value in found.items():
            print(f"{key:42}{value:>12,}", file=sys.stderr if args.json else sys.stdout, flush=True)

    with ExitStack() as stack:
        folder = stack.enter_context(own_data_directory(args.data))
        if not args.no_model:
            os.environ["GUESSGAME_MODEL_DIR"] = str(FILES.folder(CACHE))
        stack.enter_context(django_ready())
        gc.disable()  # The simulated players' own pauses would count against the server.
        lost, failed = 0, []
        for shape in args.only or SHAPES:
            try:
                lost += _measure(shape, folder, args, note)
            except Exception:  # The other shapes' figures are still wanted.
                traceback.print_exc()
                failed.append(shape)
    note(lost=lost, whole_run_s=round(time.perf_counter() - began))
    if args.json:
        print(json.dumps({**figures, "failed": failed}))
    if failed:
        sys.exit(f"These shapes failed, and their figures are incomplete: {', '.join(failed)}")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--only", action="append", choices=SHAPES, help="run this shape alone; may be repeated")
    add("--scale", type=float, default=1.0, help="multiply the rooms and players by this, up to 1")
    add("--pace", type=float, default=1.0, help="play this many times as fast, from 1 to 5")
    add("--data", type=Path, metavar="FOLDER", help="keep the site's data here between runs")
    add("--players", type=int, default=1000, choices=range(1, 2001), metavar="N", help="the hall's size")
    add("--no-model", action="store_true", help="skip the hall's load beside GPT-2's worker")
    args = parser.parse_args()
    if not (0 < args.scale <= 1 and 1 <= args.pace <= 5):
        parser.error("--scale is above 0 and at most 1, and --pace is from 1 to 5")
    if args.data and (args.data / "postgres").exists() and not (args.data / "simulated").exists():
        parser.error(f"{args.data} holds a site that this program did not make")
    if args.data:
        (args.data / "simulated").mkdir(parents=True, exist_ok=True)
    return args


def _measure(shape: str, folder: Path, args: argparse.Namespace, note: Callable[..., None]) -> int:
    """On web processes of its own. Gives the number of acknowledged guesses that were not stored."""
    from benchmarks.live.costs import Meter
    from benchmarks.live.run import Run

    is_pair = shape == "two_processes"
    if is_pair and not shutil.which("redis-server"):
        print(f"{shape}: left out, since redis-server is not installed", file=sys.stderr)
        return 0
    module = import_module(f"benchmarks.live.shapes.{'classes' if is_pair else shape}")
    gc.collect()
    with _sites(folder, is_pair) as sites:
        pids = [site.process.pid for site in sites]
        print(f"{shape}: web process {' and '.join(map(str, pids))}", file=sys.stderr, flush=True)
        postmaster = int((folder / "postgres" / "cluster" / "postmaster.pid").read_text().split()[0])
        run = Run(
            shape, Meter(pids, postmaster), note, args.scale, args.pace, args.players, not args.no_model
        )

        async def measure() -> None:
            async with run.connected_to([site.url for site in sites]), asyncio.timeout(LONGEST_SHAPE_SECONDS):
                await module.measure(run)

        try:
            asyncio.run(measure())
        except Exception:
            print(*(site.output[-3000:] for site in sites), file=sys.stderr)
            raise
        return run.guesses_lost()


@contextmanager
def _sites(folder: Path, is_pair: bool) -> Iterator[list[LiveSite]]:
    with ExitStack() as stack:
        shared = {"REDIS_URL": stack.enter_context(Redis()).start().url} if is_pair else {}
        yield [stack.enter_context(LiveSite(folder, environment=shared)).start() for _ in range(1 + is_pair)]


if __name__ == "__main__":
    main()
