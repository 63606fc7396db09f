"""Set up .venv with what a job needs, then run the job in it.

    python scripts/bootstrap.py serve|test|bench [ARGUMENTS]
    python scripts/bootstrap.py lint        (only installs the linters)

This file uses the standard library alone, and syntax old enough to tell an old Python that it is old.
"""

import hashlib
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platforms

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
REQUIREMENTS = {
    "serve": ["serve"],
    "test": ["serve", "test"],
    "bench": ["serve", "test"],
    "lint": ["serve", "test", "lint"],
}
COMMANDS = {
    "serve": ["-P", "-m", "guessgame", "serve"],
    "test": ["-m", "pytest"],
    "bench": ["-m", "benchmarks.live"],
}
PINNED_WHEELS = ["--require-hashes", "--only-binary=:all:", "--requirement"]
# Three at a time even on two cores, since many tests wait on a server.
WHOLE_SUITE = ["--numprocesses", "3", "--dist", "loadfile", "--no-loadscope-reorder", "--durations", "10"]


def main() -> None:
    refusal = platforms.refusal(platforms.this_host())
    if refusal:
        hand_over_to_a_supported_python()
        sys.exit(refusal)
    if len(sys.argv) < 2 or sys.argv[1] not in REQUIREMENTS:
        sys.exit(__doc__)
    job, *arguments = sys.argv[1:]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile every package.
    create_environment()
    for name in REQUIREMENTS[job] + (["postgres"] if needs_bundled_postgres(job) else []):
        pins = CHECKOUT / "requirements" / f"{name}.txt"
        install(f"the packages in requirements/{pins.name}", pins, [*PINNED_WHEELS, str(pins)])
    install("the game", CHECKOUT / "pyproject.toml", ["--no-build-isolation", "--editable", str(CHECKOUT)])
    if job in ("test", "bench"):
        os.chdir(CHECKOUT)
    if job == "test" and not arguments:
        arguments = WHOLE_SUITE
    if job in COMMANDS:
        hand_over([str(PYTHON), *COMMANDS[job], *arguments])


def hand_over_to_a_supported_python() -> None:
    """Returns only if none is installed."""
    newest = max(platform.newest_python for platform in platforms.PLATFORMS.values())
    for minor in range(newest, platforms.OLDEST_PYTHON - 1, -1):
        python = ["py", f"-3.{minor}"] if sys.platform == "win32" else [f"python3.{minor}"]
        with suppress(OSError):
            if subprocess.run([*python, platforms.__file__], capture_output=True).returncode == 0:
                hand_over([*python, *sys.argv])


def create_environment() -> None:
    # It records its own path, since an environment stops working when it is moved.
    stamp = VENV / "created-at"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == bytes(VENV):
        return
    print(f"Creating {VENV}", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]) != 0:
        sys.exit(
            f"Could not create {VENV}. Check that you can write there; "
            "on Debian or Ubuntu, install the python3-venv package."
        )
    stamp.write_bytes(bytes(VENV))


def needs_bundled_postgres(job: str) -> bool:
    if job == "serve" and os.environ.get("DATABASE_URL"):
        return False
    sys.path.insert(0, str(CHECKOUT))
    from guessgame.postgres.installations import machine_installations

    return next(machine_installations(), None) is None


def install(what: str, source: Path, pip_arguments: "list[str]") -> None:
    """Run pip, unless it has already run for this content of `source`."""
    stamp = VENV / f"installed-{source.stem}"
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {what}", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    pip.append("--no-compile")  # It would mostly be for modules that are never imported.
    result = subprocess.run(pip + pip_arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout)
        sys.exit(f"Could not install {what}. Check the network connection and the error above.")
    stamp.write_text(digest)


def hand_over(command: "list[str]") -> None:
    if sys.platform == "win32":
        # Windows has no exec. The child gets Ctrl-C too, and must be left to clean up.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execvp(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
