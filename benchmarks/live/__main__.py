"""Drives the real server over real websockets on loopback with simulated players. It stops by itself."""

import argparse
import asyncio
import gc
import json
import os
import resource
import sys
import tempfile
from pathlib import Path

from corpora.machines.gpt2.files import FILES
from guessgame.database.starting import django_ready
from guessgame.web.event_loop import use_fast_event_loop
from tests.support.gpt2_fixture import CACHE
from tests.support.live_site import LiveSite

LONGEST_RUN_SECONDS = 600


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--players", type=int, default=1000, choices=range(1, 2001), metavar="N")
    parser.add_argument("--no-model", action="store_true", help="skip the load beside GPT-2's worker")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_240, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    use_fast_event_loop()
    figures = {"players": args.players}

    def note(**found: float) -> None:
        figures.update(found)
        for key, value in found.items():
            print(f"{key:26}{value:>10,}", file=sys.stderr if args.json else sys.stdout, flush=True)

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)
        for name in ("DATABASE_URL", "REDIS_URL", "GUESSGAME_PUBLIC_URL"):
            os.environ.pop(name, None)
        # The host's few queries are made between measurements, where blocking the loop does no harm.
        os.environ.update(GUESSGAME_DATA_DIR=folder, DJANGO_ALLOW_ASYNC_UNSAFE="true")
        if not args.no_model:
            os.environ["GUESSGAME_MODEL_DIR"] = str(FILES.folder(CACHE))
        with LiveSite(folder) as site:
            site.start()
            with django_ready():
                from benchmarks.live.measure import measure

                gc.disable()  # The simulated players' own pauses would count against the server.
                run = measure(site, args.players, not args.no_model, note)
                asyncio.run(asyncio.wait_for(run, LONGEST_RUN_SECONDS))
    if args.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
