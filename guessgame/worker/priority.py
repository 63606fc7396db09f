"""Makes a worker give way to the web server."""

import os
import sys

_BLAS_THREAD_SETTINGS = (
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
)


def give_way(niceness: int) -> None:
    """Call this first: a thread keeps the priority it began with, and NumPy reads these on import."""
    os.environ.update(dict.fromkeys(_BLAS_THREAD_SETTINGS, "1"))
    if sys.platform == "win32":
        from ctypes import c_void_p, windll
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        windll.kernel32.SetPriorityClass(c_void_p(-1), BELOW_NORMAL_PRIORITY_CLASS)  # -1 is this process.
    else:
        os.nice(niceness)
