import asyncio
import select
import sys
from collections.abc import Collection
from selectors import SelectSelector

MOST_SOCKETS_A_CALL = 512
_LONGEST_WAIT_SECONDS = 0.01


def use_fast_event_loop() -> None:
    """Call before Django is set up, which is when Daphne makes its loop."""
    # Daphne takes no loop factory, and Python 3.16 has no event loop policies.
    if sys.platform == "win32":
        asyncio.new_event_loop = windows_event_loop
    else:
        import uvloop

        asyncio.new_event_loop = uvloop.new_event_loop


def windows_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(ManySocketsSelector())


class ManySocketsSelector(SelectSelector):
    """Watches more sockets than Windows's select() takes. Twisted cannot use the loop with no such limit."""

    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        to_read, to_write = list(readers), list(writers)
        starts = range(0, max(len(to_read), len(to_write)), MOST_SOCKETS_A_CALL)
        if len(starts) > 1:
            # One call can wait on only one group, so it must soon come back to look at the others.
            timeout = _LONGEST_WAIT_SECONDS if timeout is None else min(timeout, _LONGEST_WAIT_SECONDS)
        readable: list[int] = []
        writable: list[int] = []
        for start in reversed(starts):
            group = slice(start, start + MOST_SOCKETS_A_CALL)
            wait = 0 if start or readable or writable else timeout
            # Windows reports a failed connection in the third list.
            can_read, can_write, failed = select.select(
                to_read[group], to_write[group], to_write[group], wait
            )
            readable += can_read
            writable += can_write + failed
        return readable, writable, []
