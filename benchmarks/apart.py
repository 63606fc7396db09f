"""Keeps a benchmark away from the site that its environment names, and clears up after it."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from guessgame.cli.exits import INTERRUPTED_STATUS, on_stop_signals


@contextmanager
def own_data_directory(kept: Path | None = None, disk: Path | None = None) -> Iterator[Path]:
    with _stopping_as_for_ctrl_c(), tempfile.TemporaryDirectory(dir=disk) as temporary:
        folder = (kept or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o711)  # Under root, PostgreSQL runs as another user.
        for name in ("DATABASE_URL", "REDIS_URL", "GUESSGAME_PUBLIC_URL", "GUESSGAME_LISTEN"):
            os.environ.pop(name, None)
        # Setting up is done between measurements, where blocking the loop does no harm.
        os.environ.update(GUESSGAME_DATA_DIR=str(folder), DJANGO_ALLOW_ASYNC_UNSAFE="true")
        yield folder


@contextmanager
def _stopping_as_for_ctrl_c() -> Iterator[None]:
    """Left to its default, `kill` would leave the server and its PostgreSQL running."""
    with on_stop_signals(lambda *_: signal.raise_signal(signal.SIGINT)):
        # Only in place of this handler does `asyncio.run` put its own, which cancels in order.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            yield
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED_STATUS)
