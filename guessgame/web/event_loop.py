import asyncio
import sys


def use_fast_event_loop() -> None:
    """Call before Django is set up, which is when Daphne makes its loop."""
    if sys.platform != "win32":
        import uvloop

        # Daphne takes no loop factory, and Python 3.16 has no event loop policies.
        asyncio.new_event_loop = uvloop.new_event_loop
