import asyncio
import sys

from guessgame.web.many_sockets import ManySocketsSelector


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
