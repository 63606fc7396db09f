"""Keeping Python's own pauses out of the way of verdicts."""

import asyncio
import gc
import sys
import time

# Python goes by how many objects have been added. Play mostly replaces them, so the young would pile up
# until collecting them took 40 ms. A full collection, over a thousand sockets' objects, takes 300.
SECONDS_BETWEEN_YOUNG_COLLECTIONS = 0.1
OWED_COLLECTIONS = 600  # Of the young. After so many, a full one is made at a quiet moment.
MOST_OWED_COLLECTIONS = 3000  # After so many it is made however busy the process is.
QUIET_CPU_SHARE = 0.2
SECONDS_BETWEEN_LOOKS = 5


def tune_interpreter(loop: asyncio.AbstractEventLoop) -> None:
    gc.collect()
    gc.freeze()
    gc.disable()
    _collect_young(loop)
    _collect_if_quiet(loop, time.process_time())
    # The loop gives up its turn at every read and write, and should not then wait 5 ms for a busy thread.
    sys.setswitchinterval(0.0001)


def _collect_young(loop: asyncio.AbstractEventLoop) -> None:
    gc.collect(1)
    loop.call_later(SECONDS_BETWEEN_YOUNG_COLLECTIONS, _collect_young, loop)


def _collect_if_quiet(loop: asyncio.AbstractEventLoop, cpu_seconds_before: float) -> None:
    is_quiet = time.process_time() - cpu_seconds_before < QUIET_CPU_SHARE * SECONDS_BETWEEN_LOOKS
    if gc.get_count()[2] >= (OWED_COLLECTIONS if is_quiet else MOST_OWED_COLLECTIONS):
        gc.collect()
    loop.call_later(SECONDS_BETWEEN_LOOKS, _collect_if_quiet, loop, time.process_time())
