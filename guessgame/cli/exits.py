"""How commands end: without a traceback, and after their clean-up has run."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from corpora.errors import UserError

INTERRUPTED_STATUS = 130


@contextmanager
def on_stop_signals(handler: Callable[..., object]) -> Iterator[None]:
    """Ctrl-C, `kill`, and a closed terminal unless under nohup."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    with ExitStack() as earlier_handlers:
        for number in numbers:
            earlier_handlers.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def clean_exits(stopped_status: int = INTERRUPTED_STATUS) -> Iterator[None]:
    # Left to their defaults, `kill` and a closed terminal would skip stopping PostgreSQL.
    with on_stop_signals(signal.default_int_handler):
        try:
            yield
        except UserError as error:
            print(error, file=sys.stderr)
            sys.exit(1)
        except BrokenPipeError:  # Its reader, such as `head`, has had enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(stopped_status)
