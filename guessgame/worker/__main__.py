"""The one entry point: `python -m guessgame.worker ROLE` runs the `main` of the module of that name."""

import os
import sys
from importlib import import_module

import django

from guessgame.cli.exits import clean_exits
from guessgame.worker.processes import become_the_only, exit_with_parent

_BLAS_THREAD_SETTINGS = (
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
)
_SCHEDULER_LOCK = 0x4A4F4253  # Any number that no other advisory lock in the database uses.
_NICENESS = {"scheduler": 5, "models": 10, "ngrams": 15}  # A job's process inherits its scheduler's.


def main(role: str, *arguments: str) -> None:
    if role in _NICENESS:
        _give_way(_NICENESS[role])
    exit_with_parent()
    if role == "scheduler":
        become_the_only("The scheduler", _SCHEDULER_LOCK)  # Before Django, so that a standby is small.
    django.setup()
    import_module(f"guessgame.worker.{role}").main(*arguments)


def _give_way(niceness: int) -> None:
    """A thread keeps the priority it began with, and NumPy reads the settings on import."""
    os.environ.update(dict.fromkeys(_BLAS_THREAD_SETTINGS, "1"))
    if sys.platform == "win32":
        from ctypes import c_void_p, windll
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        windll.kernel32.SetPriorityClass(c_void_p(-1), BELOW_NORMAL_PRIORITY_CLASS)  # -1 is this process.
    else:
        os.nice(niceness)


if __name__ == "__main__":
    with clean_exits():
        main(*sys.argv[1:])
