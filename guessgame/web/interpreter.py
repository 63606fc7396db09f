"""Keeping Python's own pauses out of the way of verdicts."""

import asyncio
import gc
import sys
import time

# A young collection takes up to 20 ms. A full one, over a thousand sockets' objects, takes 300.
YOUNG_OBJECTS = 4000
OWED_COLLECTIONS = 20  # Of the middle generation. After so many, a full one is made at a quiet moment.
MOST_OWED_COLLECTIONS = 1000  # After so many it is made however busy the process is.
QUIET_CPU_SHARE = 0.2
SECONDS_BETWEEN_LOOKS = 5


def tune_interpreter(loop: asyncio.AbstractEventLoop) -> None:
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 0, MOST_OWED_COLLECTIONS)
    _collect_if_quiet(loop, time.process_time())
    # The loop gives up its turn at every read and write, and should not then wait 5 ms for a busy thread.
    sys.setswitchinterval(0.0001)


def _collect_if_quiet(loop: asyncio.AbstractEventLoop, cpu_seconds_before: float) -> None:
    is_quiet = time.process_time() - cpu_seconds_before < QUIET_CPU_SHARE * SECONDS_BETWEEN_LOOKS
    if is_quiet and gc.get_count()[2] >= OWED_COLLECTIONS:
        gc.collect()
    loop.call_later(SECONDS_BETWEEN_LOOKS, _collect_if_quiet, loop, time.process_time())
