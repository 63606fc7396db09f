"""PostgreSQL in a Windows terminal that was opened with "Run as administrator".

There a private directory admits the Administrators group and not the user, and PostgreSQL's programs
leave that group as they start.
"""

import ctypes
import subprocess
import sys
from pathlib import Path

import psutil


def admit_own_user(directory: Path) -> None:
    """If this fails, initdb goes on to say what it could not reach."""
    if is_elevated():
        full_control = f"{psutil.Process().username()}:(OI)(CI)F"
        subprocess.run(["icacls", directory, "/grant", full_control, "/T"], capture_output=True, check=False)


def is_elevated() -> bool:
    return sys.platform == "win32" and bool(ctypes.windll.shell32.IsUserAnAdmin())
