"""The arguments that several commands take."""

import argparse
from pathlib import Path

from corpora.errors import UserError

DEFAULT_PORT = 8000


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)


def read_file(name: str, limit: int) -> bytes:
    """Stops one byte past the limit, which is enough to tell that the file is over it."""
    try:
        with Path(name).open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
