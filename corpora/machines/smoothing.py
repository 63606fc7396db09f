"""Interpolated modified Kneser-Ney smoothing, for n-grams of letters or of words.

An n-gram is kept as an integer key: its symbols read as digits, oldest first.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from corpora.machines.entropy import Floats
from corpora.text.languages import Language

_SMALL_TEXT_DISCOUNTS = np.array([0.5, 1.0, 1.5])

Integers = NDArray[np.int64]


def digits_of(folded: str, language: Language) -> Integers:
    """Each symbol's place in the alphabet."""
    places = folded.translate(_places(language.alphabet))
    return np.frombuffer(places.encode("latin-1"), np.uint8).astype(np.int64)


@cache
def _places(alphabet: str) -> dict[int, int]:
    return {ord(symbol): place for place, symbol in enumerate(alphabet)}


def ngram_keys(digits: Integers, length: int, base: int) -> Integers:
    keys = np.zeros(max(len(digits) - length + 1, 0), np.int64)
    for offset in range(length):
        keys *= base
        keys += digits[offset : offset + len(keys)]
    return keys


def matches(sorted_keys: Integers, keys: Integers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Which of the keys are there, and where."""
    nearest = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    asked = np.flatnonzero(sorted_keys[nearest] == keys)
    return asked, nearest[asked]


def smoothed_tables(digits: Integers, order: int, base: int) -> list["Table"]:
    """A table for each length of context, from none. A text shorter than the order gives no tables."""
    tables: list[Table] = []
    keys, counts = np.unique(ngram_keys(digits, order, base), return_counts=True)
    for context_length in reversed(range(order) if len(keys) else ()):
        tables.insert(0, Table.of(keys, counts, base))
        # Kneser and Ney's idea: a shorter n-gram counts once for each different symbol seen before it.
        keys, counts = np.unique(keys % base**context_length, return_counts=True)
    return tables


@dataclass(frozen=True)
class Table:
    """The n-grams of one length. Those after contexts[i] are entries starts[i] to starts[i + 1]."""

    contexts: Integers
    starts: Integers
    left_over: Floats  # For each context, the share that goes to the shorter context's forecast.
    symbols: Integers
    shares: Floats

    @classmethod
    def of(cls, keys: Integers, counts: Integers, base: int) -> "Table":
        contexts, starts, sizes = np.unique(keys // base, return_index=True, return_counts=True)
        discounts = _discounts(counts)[np.minimum(counts, 3) - 1]
        totals = np.add.reduceat(counts, starts)
        return cls(
            contexts=contexts,
            starts=np.append(starts, len(keys)),
            left_over=np.add.reduceat(discounts, starts) / totals,
            symbols=keys % base,
            shares=(counts - discounts) / np.repeat(totals, sizes),
        )

    def interpolate(self, chances: Floats, contexts: Integers) -> None:
        """Turn the shorter contexts' forecasts [positions, alphabet] into this table's, in place."""
        rows, found = matches(self.contexts, contexts)
        chances[rows] *= self.left_over[found, None]
        sizes = self.starts[found + 1] - self.starts[found]
        # The entries of every context found, end to end.
        entries = np.arange(sizes.sum()) + np.repeat(self.starts[found] - (np.cumsum(sizes) - sizes), sizes)
        chances[np.repeat(rows, sizes), self.symbols[entries]] += self.shares[entries]


def _discounts(counts: Integers) -> Floats:
    """What to take from n-grams seen once, twice and more often, by Chen and Goodman's estimate."""
    seen = np.bincount(np.minimum(counts, 5), minlength=5)[1:5]  # How many were seen 1, 2, 3 and 4 times.
    if not seen.all():
        return _SMALL_TEXT_DISCOUNTS
    times = np.arange(1, 4)
    discounts: Floats = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return discounts if (discounts > 0).all() else _SMALL_TEXT_DISCOUNTS
