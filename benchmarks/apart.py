"""Keeps a benchmark away from the site that its environment names."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def own_data_directory(kept: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = (kept or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o711)  # Under root, PostgreSQL runs as another user.
        for name in ("DATABASE_URL", "REDIS_URL", "GUESSGAME_PUBLIC_URL", "GUESSGAME_LISTEN"):
            os.environ.pop(name, None)
        # Setting up is done between measurements, where blocking the loop does no harm.
        os.environ.update(GUESSGAME_DATA_DIR=str(folder), DJANGO_ALLOW_ASYNC_UNSAFE="true")
        yield folder
