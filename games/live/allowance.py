"""How fast one player may send, over all their connections to this process."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

# Twice what a fast typist manages, with room for a whole round resent at once.
MESSAGES_A_SECOND = 30
BURST = 200


@dataclass(slots=True)
class Allowance:
    messages: float = BURST
    counted_at: float = 0

    def spend(self, now_seconds: float, messages: int = 1) -> bool:
        self.messages = min(BURST, self.messages + (now_seconds - self.counted_at) * MESSAGES_A_SECOND)
        self.counted_at = now_seconds
        if self.messages < messages:
            return False
        self.messages -= messages
        return True


@lru_cache(maxsize=50_000)
def allowance_of(_sender: Hashable) -> Allowance:
    return Allowance()
