import asyncio
import sys


def use_fast_event_loop() -> None:
    """Call before Django is set up, which is when Daphne makes its loop."""
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
