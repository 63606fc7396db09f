"""How commands end: without a traceback, and after their clean-up has run."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from corpora.errors import UserError

INTERRUPTED_STATUS = 130


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill`, and a closed terminal unless under nohup."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


@contextmanager
def clean_exits(stopped_status: int = INTERRUPTED_STATUS) -> Iterator[None]:
    # Left to their defaults, `kill` and a closed terminal would skip stopping PostgreSQL.
    earlier_handlers = {
        number: signal.signal(number, signal.default_int_handler) for number in stop_signals()
    }
    try:
        yield
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(stopped_status)
    finally:
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)
