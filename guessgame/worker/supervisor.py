"""Keeps a worker process running beside a command."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from guessgame.worker.processes import child_process

_LONGEST_PAUSE_SECONDS = 60
_SECONDS_BETWEEN_LOOKS = 0.25


def growing_pauses(longest_seconds: int) -> Iterator[int]:
    seconds = 1
    while True:
        yield seconds
        seconds = min(2 * seconds, longest_seconds)


@contextmanager
def supervised(role: str, name: str) -> Iterator[None]:
    """Run a worker for the length of the block, and start it again whenever it ends."""
    stopping = threading.Event()
    supervisor = threading.Thread(target=_keep_running, args=(role, name, stopping), daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _keep_running(role: str, name: str, stopping: threading.Event) -> None:
    pauses = growing_pauses(_LONGEST_PAUSE_SECONDS)
    while not stopping.is_set():
        started = time.monotonic()
        outcome = _run_once(role, stopping)
        if time.monotonic() - started > _LONGEST_PAUSE_SECONDS:
            pauses = growing_pauses(_LONGEST_PAUSE_SECONDS)
        if not stopping.is_set():
            pause = next(pauses)
            print(f"{name} {outcome}. Starting it again in {pause} s.", file=sys.stderr, flush=True)
            stopping.wait(pause)


def _run_once(role: str, stopping: threading.Event) -> str:
    try:
        with child_process(role) as child:
            while child.poll() is None and not stopping.wait(_SECONDS_BETWEEN_LOOKS):
                pass
            child.kill()  # A worker must survive being killed anyway, so this is its one way to stop.
    except OSError as error:
        return f"could not start ({error.strerror})"
    status = child.returncode
    return f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
