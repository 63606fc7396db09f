"""The entry point of the process that runs GPT-2. It gives way to everything else on the computer."""

import os
import sys

from guessgame.child_processes import exit_with_parent
from guessgame.cli.exits import clean_exits

_NICENESS = 10
_BLAS_THREAD_SETTINGS = (
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
)


def main() -> None:
    # First of all, since a thread keeps the priority it began with and NumPy reads these on import.
    _lower_priority()
    os.environ.update(dict.fromkeys(_BLAS_THREAD_SETTINGS, "1"))
    exit_with_parent()

    import django

    django.setup()
    from guessgame.worker.model import work

    work()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        windll.kernel32.SetPriorityClass(c_void_p(-1), BELOW_NORMAL_PRIORITY_CLASS)  # -1 is this process.
    else:
        os.nice(_NICENESS)


if __name__ == "__main__":
    with clean_exits():
        main()
