"""One way in which the text so far may have been cut into tokens."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from corpora.machines.transformer.network import Context
from corpora.machines.transformer.passes import Outcome
from corpora.machines.transformer.spellings import Spellings, Table

_LEAST_TOKEN_CHANCE = 1e-30  # In place of one that underflowed, so that no path is impossible.


class TokenPath(NamedTuple):
    mass: float
    context: Context
    token: int


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """A path of whole tokens, and the tokens that may be under way after it."""

    context: Context
    table: Table
    seen: str  # The part of the token that has been revealed.
    first: int  # The table's first row that begins with it.
    masses: NDArray[np.float64]  # For each such row, the chance of this path and then that token.

    @classmethod
    def after(cls, outcome: Outcome, table: Table, mass: float) -> Self:
        chances = np.maximum(outcome.chances[table.tokens], _LEAST_TOKEN_CHANCE, dtype=np.float64)
        return cls(outcome.context, table, "", 0, chances * (mass / chances.sum()))

    @cached_property
    def branches(self) -> list[int]:
        return self.table.branches(self.seen, self.first, len(self.masses))

    @property
    def ended_masses(self) -> NDArray[np.float64]:
        """Of the tokens that spell just what has been seen."""
        return self.masses[: self.branches[0]]

    def symbol_masses(self) -> list[float]:
        """In the order of the table's symbols."""
        return [self.masses[start:end].sum() if start < end else 0 for start, end in pairwise(self.branches)]

    def narrowed(self, symbol: str) -> Self:
        index = self.table.symbols.index(symbol)
        start, end = self.branches[index : index + 2]
        return replace(self, seen=self.seen + symbol, first=self.first + start, masses=self.masses[start:end])

    def path(self, row: int) -> TokenPath:
        return TokenPath(float(self.masses[row]), self.context, int(self.table.tokens[self.first + row]))

    def half_letters(self, spellings: Spellings) -> list[TokenPath]:
        """The ended tokens that go on to the first byte of a letter."""
        ended = self.table.tokens[self.first : self.first + self.branches[0]]
        return [self.path(row) for row in np.flatnonzero(np.isin(ended, spellings.halving_tokens)).tolist()]
