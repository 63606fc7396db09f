"""Verdicts first. A busy thread takes the interpreter from the loop at each read and write."""

import asyncio
from time import monotonic

_CAUGHT_UP_SECONDS = 0.004
_LONGEST_WAIT_SECONDS = 0.2


async def loop_caught_up() -> None:
    """Await before work that can wait. One turn of the loop takes as long as the messages that wait."""
    asked_at = turn_began = monotonic()
    while True:
        await asyncio.sleep(0)
        now = monotonic()
        if now - turn_began < _CAUGHT_UP_SECONDS or now - asked_at > _LONGEST_WAIT_SECONDS:
            return
        turn_began = now
