"""What a player does, and what comes of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    GUESS = "guess"
    GIVE_UP = "give_up"


class Move(NamedTuple):
    kind: Kind
    value: str = ""
    confidence_percent: int | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """One finished position, played by a person or a machine."""

    answer: str
    symbols: int
    misses: int
    found: bool
    cost_bits: float
    tries: tuple[Move, ...]  # Of a machine's tries, only the first few are known.

    @property
    def is_hit(self) -> bool:
        """Right first time."""
        return self.found and not self.misses
