"""The Pythons and computers that every pinned package has a wheel for. check_wheels.py proves it.

Run, this file exits with the reason if its own Python is not among them. Like bootstrap.py, it uses the
standard library alone, and old syntax.
"""

import platform
import sys
import sysconfig
from typing import NamedTuple

OLDEST_PYTHON = 11
OLDEST_GLIBC = (2, 28)
OLDEST_MACOS = (13, 0)
_HIDDEN_MACOS = (10, 16)  # What any macOS from 11 on tells a Python built for an earlier one.


class Platform(NamedTuple):
    name: str
    uv_name: str
    newest_python: int

    @property
    def pythons(self) -> range:
        return range(OLDEST_PYTHON, self.newest_python + 1)


_MANYLINUX = "manylinux_{}_{}".format(*OLDEST_GLIBC)
PLATFORMS = {
    ("linux", "x86_64"): Platform("Linux x86-64", f"x86_64-{_MANYLINUX}", 15),
    ("linux", "aarch64"): Platform("Linux arm64", f"aarch64-{_MANYLINUX}", 15),
    ("darwin", "x86_64"): Platform("an Intel Mac", "x86_64-apple-darwin", 14),
    ("darwin", "arm64"): Platform("Apple silicon", "aarch64-apple-darwin", 14),
    ("win32", "amd64"): Platform("Windows x64", "x86_64-pc-windows-msvc", 14),
}


class Host(NamedTuple):
    system: str
    processor: str
    system_version: "tuple[int, ...]"  # Of glibc or macOS; empty elsewhere.
    python: "tuple[int, int]"
    build: str = "Python"  # Any other needs wheels of its own.


def this_host() -> Host:
    # On Windows, the processor that Python was built for, since an Arm computer runs the x64 one.
    processor = sysconfig.get_platform().split("-")[-1] if sys.platform == "win32" else platform.machine()
    version = platform.mac_ver()[0] or platform.libc_ver()[1]
    numbers = tuple(int(part) for part in version.split(".")[:2] if part.isdecimal())
    return Host(sys.platform, processor, numbers, sys.version_info[:2], _build())


def refusal(host: Host) -> "str | None":
    supported = PLATFORMS.get((host.system, host.processor))
    if supported is None:
        return (
            "The Shannon Game needs a Python for Linux or macOS on x86-64 or arm64, or for Windows on x64, "
            f"and this one is for {host.system} on {host.processor}."
        )
    if host.system == "linux" and host.system_version < OLDEST_GLIBC:
        return "The Shannon Game needs a Linux with glibc {}.{} or later.".format(*OLDEST_GLIBC)
    if host.system == "darwin" and _HIDDEN_MACOS != host.system_version < OLDEST_MACOS:
        return f"The Shannon Game needs macOS {OLDEST_MACOS[0]} or later."
    if host.build != "Python" or host.python not in [(3, minor) for minor in supported.pythons]:
        return (
            f"On {supported.name}, The Shannon Game needs Python 3.{OLDEST_PYTHON} to "
            f"3.{supported.newest_python}, and this is {host.build} {host.python[0]}.{host.python[1]}: "
            "https://www.python.org/downloads/"
        )
    return None


def _build() -> str:
    if platform.python_implementation() != "CPython":
        return platform.python_implementation()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "free-threaded Python"
    return "Python" if sys.maxsize > 2**32 else "32-bit Python"


if __name__ == "__main__":
    sys.exit(refusal(this_host()))
