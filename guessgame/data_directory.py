"""The one directory that holds everything the program writes."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

from corpora.errors import UserError


def running_as_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def data_directory_path() -> Path:
    if chosen := os.environ.get("GUESSGAME_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    if running_as_root():
        # PostgreSQL refuses to run as root, and other users cannot enter root's home.
        return Path("/var/lib/guessgame")
    return platformdirs.user_data_path("guessgame", appauthor=False)


def writable_data_directory() -> Path:
    """Create the data directory if need be, and prove that it can be written to."""
    path = data_directory_path()
    try:
        # Under root, PostgreSQL's user has to pass through; it still cannot list or read anything.
        path.mkdir(mode=0o711 if running_as_root() else 0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise UserError(
            f"Cannot write to the data directory {path} ({error.strerror}). "
            "Set GUESSGAME_DATA_DIR to a directory you can write to."
        ) from error
    return path


def stored_secret_key(data_directory: Path) -> str:
    """The key that signs sessions: made once, readable by its owner alone."""
    path = data_directory / "secret-key"
    with FileLock(data_directory / "secret-key.lock", mode=0o600):
        if not path.exists() or path.stat().st_size == 0:
            write_secret(path, secrets.token_urlsafe(50))
        return path.read_text().strip()


def write_secret(path: Path, secret: str) -> None:
    """For its owner alone, and on the disk before anything comes to depend on it."""
    path.touch(mode=0o600)
    with path.open("w") as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
