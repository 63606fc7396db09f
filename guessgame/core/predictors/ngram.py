"""Letter n-grams with interpolated modified Kneser-Ney smoothing, kept as sorted integer keys.

An n-gram's key is its symbols read as digits, oldest first. The base is one more than the alphabet's size:
the spare digit pads a short lead-in, and so makes a context that no table holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from guessgame.core.predictors.interface import Playable, Predictor
from guessgame.core.predictors.machines import KNESER_NEY, MARKOV, MORSE
from guessgame.core.text.folding import fold
from guessgame.core.text.languages import SPACE, Language

NGRAM_ORDERS = {MORSE.key: 1, MARKOV.key: 3, KNESER_NEY.key: 7}

_PASSAGES_A_BATCH = 100
_SMALL_TEXT_DISCOUNTS = np.array([0.5, 1.0, 1.5])

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


class NgramPredictor(Predictor):
    def __init__(self, training_text: str, order: int, language: Language) -> None:
        """Learn from folded text."""
        self.language = language
        self.order = order
        self._base = language.alphabet_size + 1
        self._digits = {ord(symbol): digit for digit, symbol in enumerate(language.alphabet)}
        self._tables: list[_Table] = []  # By length of context, from none.
        keys, counts = np.unique(self._keys(self._encode(training_text), order), return_counts=True)
        for context_length in reversed(range(order) if len(keys) else ()):
            self._tables.insert(0, _Table.of(keys, counts, self._base))
            # Kneser and Ney's idea: a shorter n-gram counts once for each different symbol seen before it.
            keys, counts = np.unique(keys % self._base**context_length, return_counts=True)

    def start(self, lead_in: str) -> "_NgramReading":
        return _NgramReading(self, self._opening(lead_in))

    def distributions(self, passages: Sequence[Playable]) -> Iterator[Floats]:
        for first in range(0, len(passages), _PASSAGES_A_BATCH):
            batch = passages[first : first + _PASSAGES_A_BATCH]
            contexts = [
                self._contexts(self._opening(passage.lead_in), passage.text)[:-1] for passage in batch
            ]
            ends = np.cumsum([len(passage.text) for passage in batch])
            yield from np.split(self._forecast(np.concatenate(contexts)), ends[:-1])

    def _opening(self, lead_in: str) -> Integers:
        """The order - 1 digits before the text."""
        seen = self._encode(fold(f"{SPACE}{lead_in}{SPACE}", self.language))
        padded = np.concatenate([np.full(self.order, self._base - 1), seen])
        return padded[len(padded) - self.order + 1 :]

    def _contexts(self, opening: Integers, text: str) -> Integers:
        """The context before each symbol of the text, and the one after its last."""
        return self._keys(np.concatenate([opening, self._encode(text)]), self.order - 1)

    def _forecast(self, contexts: Integers) -> Floats:
        size = self.language.alphabet_size
        chances = np.full((len(contexts), size), 1 / size)
        for context_length, table in enumerate(self._tables):
            table.interpolate(chances, contexts % self._base**context_length)
        return chances

    def _encode(self, folded: str) -> Integers:
        return np.frombuffer(folded.translate(self._digits).encode("latin-1"), np.uint8).astype(np.int64)

    def _keys(self, digits: Integers, length: int) -> Integers:
        keys = np.zeros(max(len(digits) - length + 1, 0), np.int64)
        for offset in range(length):
            keys *= self._base
            keys += digits[offset : offset + len(keys)]
        return keys


@dataclass
class _NgramReading:
    predictor: NgramPredictor
    recent: Integers

    def distribution(self) -> Floats:
        return self.predictor._forecast(self.predictor._contexts(self.recent, "")).ravel()

    def observe(self, symbol: str) -> None:
        self.recent = np.append(self.recent, self.predictor.language.alphabet.index(symbol))[1:]


@dataclass(frozen=True)
class _Table:
    """The n-grams of one length. Those after contexts[i] are entries starts[i] to starts[i + 1]."""

    contexts: Integers
    starts: Integers
    left_over: Floats  # For each context, the share that goes to the shorter context's forecast.
    symbols: Integers
    shares: Floats

    @classmethod
    def of(cls, keys: Integers, counts: Integers, base: int) -> "_Table":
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
        nearest = np.searchsorted(self.contexts, contexts).clip(max=len(self.contexts) - 1)
        rows = np.flatnonzero(self.contexts[nearest] == contexts)
        found = nearest[rows]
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
