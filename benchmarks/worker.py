"""Watch the worker fill both models' stock after a first start, then idle.

.venv/bin/python -m benchmarks.worker
"""

import time

import psutil

from benchmarks.apart import own_data_directory
from corpora.machines.registry import LANGUAGE_MODELS
from tests.support.gpt2_fixture import CACHE
from tests.support.live_site import LiveSite, wait_until

IDLE_SECONDS = 30
PROGRESS = """
    SELECT (SELECT count(*) FROM corpora_machineplay WHERE machine = ANY(%s)),
    count(*) FROM procrastinate_jobs
"""


def model_workers(server: psutil.Process) -> list[psutil.Process]:
    return [child for child in server.children() if "models" in child.cmdline()]


def watch_stock_fill(site: LiveSite, worker: psutil.Process) -> None:
    began, peak_bytes, played, jobs = time.perf_counter(), 0, 0, 0
    with site.connect() as database:
        while jobs or not played:
            time.sleep(0.05)
            peak_bytes = max(peak_bytes, worker.memory_info().rss)
            played_before = played
            played, jobs = database.execute(PROGRESS, [[model.key for model in LANGUAGE_MODELS]]).fetchone()
            if played and not played_before:
                print(f"First passages played after {time.perf_counter() - began:.0f} s", flush=True)
    print(f"Stock of {played} full after {sum(worker.cpu_times()[:2]):.0f} CPU-seconds")
    print(f"Peak resident memory: {peak_bytes / 1e6:.0f} MB", flush=True)


def main() -> None:
    for model in LANGUAGE_MODELS:
        model.files.folder(CACHE.with_name(model.key))
    environment = {"GUESSGAME_MODEL_DIR": str(CACHE.parent)}
    with own_data_directory() as data, LiveSite(data, model=True, environment=environment) as site:
        server = psutil.Process(site.start().process.pid)
        wait_until(lambda: model_workers(server), "the worker starts")
        [worker] = model_workers(server)
        watch_stock_fill(site, worker)
        print(f"Idle: {worker.cpu_percent(IDLE_SECONDS):.1f}% of a core")


if __name__ == "__main__":
    main()
