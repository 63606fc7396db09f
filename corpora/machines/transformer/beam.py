"""Turns chances of tokens into chances of symbols, by summing over the token paths that fit the text so far.

Tokenising the true text would leak the answer: where a token ends says what comes next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from corpora.machines.transformer.network import Context, Step
from corpora.machines.transformer.passes import Outcome, Search, step_afresh, step_after
from corpora.machines.transformer.spellings import Spellings, Table
from corpora.text.languages import SPACE

_MOST_ENDINGS = 8
_LEAST_ENDING_MASS = 0.02
_MOST_PASSES_A_SYMBOL = 3
_LEAST_TOKEN_CHANCE = 1e-30  # In place of one that underflowed, so that some path always survives.
_LEAST_SYMBOL_CHANCE = 1e-5  # For one that no path spells: a second space, or a rare letter split in two.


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


class TokenPath(NamedTuple):
    mass: float
    context: Context
    token: int


class Beam:
    """After `read_lead_in` or `observe`, `settle` must run before anything is forecast or observed."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings
        self.hypotheses: list[Hypothesis] = []
        self._after_space = False
        self._lead_in: Sequence[int] = ()
        self._seen = ""

    def read_lead_in(self, tokens: Sequence[int]) -> Search[None]:
        """The tokens begin with the start token."""
        (outcome,) = yield [Step(Context(), tuple(tokens))]
        self._lead_in = tokens
        self._after_space = len(tokens) == 1  # With no lead-in, the first word needs no space.
        self.hypotheses = [self._after(outcome, 1)]
        self.observe(SPACE)

    def observe(self, symbol: str) -> None:
        if symbol == SPACE and self._after_space:
            return
        narrowed = [hypothesis.narrowed(symbol) for hypothesis in self.hypotheses]
        total = sum(each.masses.sum() for each in narrowed)
        self.hypotheses = [
            replace(each, masses=each.masses / total) for each in narrowed if each.masses.any()
        ]
        self._after_space = symbol == SPACE
        self._seen += symbol

    def settle(self) -> Search[None]:
        """Start hypotheses from the tokens that have just ended, and again from any that spell nothing."""
        if not self.hypotheses:  # A letter that has no token of its own was too unlikely to be kept.
            (outcome,) = yield [step_afresh([*self._lead_in, *self.spellings.tokenizer.encode(self._seen)])]
            self.hypotheses = [self._after(outcome, 1)]
        newest = self.hypotheses
        for passes in range(_MOST_PASSES_A_SYMBOL):
            kept = _heaviest_endings(newest, at_least_one=passes == 0)
            if not kept:
                return
            scale = sum(each.ended_masses.sum() for each in newest) / sum(ending.mass for ending in kept)
            outcomes = yield [step_after(ending.context, ending.token) for ending in kept]
            newest = [
                self._after(outcome, ending.mass * scale)
                for ending, outcome in zip(kept, outcomes, strict=True)
            ]
            self.hypotheses = self.hypotheses + newest

    def distribution(self) -> NDArray[np.float64]:
        masses = np.sum([hypothesis.symbol_masses() for hypothesis in self.hypotheses], axis=0)
        order = [self.spellings.sorted_symbols.index(symbol) for symbol in self.spellings.language.alphabet]
        chances: NDArray[np.float64] = np.maximum(masses[order] / masses.sum(), _LEAST_SYMBOL_CHANCE)
        return chances / float(chances.sum())

    def _after(self, outcome: Outcome, mass: float) -> Hypothesis:
        table = self.spellings.following(outcome.context.tokens[-1], self._after_space)
        return Hypothesis.after(outcome, table, mass)


def _heaviest_endings(hypotheses: Sequence[Hypothesis], at_least_one: bool) -> list[TokenPath]:
    least = _LEAST_ENDING_MASS
    if at_least_one:
        least = min(least, max(each.ended_masses.max(initial=0) for each in hypotheses))
    endings = [
        TokenPath(each.masses[row], each.context, int(each.table.tokens[each.first + row]))
        for each in hypotheses
        for row in np.flatnonzero(each.ended_masses >= least)
    ]
    return sorted(endings, key=lambda ending: -ending.mass)[:_MOST_ENDINGS]
