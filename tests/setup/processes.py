"""Looking at the processes that a test's own server started."""

import os
import sys
from pathlib import Path

import psutil
import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
AS_ROOT = sys.platform != "win32" and os.geteuid() == 0
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals or permissions")
needs_root = pytest.mark.skipif(not AS_ROOT, reason="needs root")


def postmaster(data_directory):
    pid_file = data_directory / "postgres" / "cluster" / "postmaster.pid"
    return psutil.Process(int(pid_file.read_text().splitlines()[0]))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
