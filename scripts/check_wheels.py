"""Fail unless every pin has a wheel for every Python and platform in platforms.py. Needs uv."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from platforms import OLDEST_MACOS, PLATFORMS, Platform

REQUIREMENTS = Path(__file__).resolve().parent.parent / "requirements"
# Some pins depend on the third number of Python's version.
PATCH_RELEASES = (0, 99)


def main() -> None:
    failures = [
        f"{platform.name}, Python 3.{minor}.{patch}:\n{complaint}"
        for platform in PLATFORMS.values()
        for minor in platform.pythons
        for patch in PATCH_RELEASES
        if (complaint := missing_wheel(platform, f"3.{minor}.{patch}"))
    ]
    if failures:
        sys.exit("\n".join(failures))
    for platform in PLATFORMS.values():
        print(f"Every pin has a wheel for {platform.name}, up to Python 3.{platform.newest_python}.")


def missing_wheel(platform: Platform, python: str) -> str:
    """What uv says if it could not install all the pins there from wheels, or else ""."""
    with tempfile.TemporaryDirectory() as empty:
        command = [
            *("uv", "pip", "install", "--quiet", "--dry-run", "--no-deps", "--only-binary=:all:"),
            *(f"--python={sys.executable}", f"--target={empty}"),
            *(f"--python-platform={platform.uv_name}", f"--python-version={python}"),
            *(f"--requirements={pins}" for pins in sorted(REQUIREMENTS.glob("*.txt"))),
        ]
        environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "{}.{}".format(*OLDEST_MACOS)}
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
    return f"{result.stderr.strip()}\n" if result.returncode else ""


if __name__ == "__main__":
    main()
