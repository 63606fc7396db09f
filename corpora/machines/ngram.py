"""Letter n-grams.

The keys' base is one more than the alphabet's size: the spare digit pads a short lead-in, and so makes a
context that no table holds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from corpora.machines.entropy import Floats
from corpora.machines.forecasts import Forecast
from corpora.machines.interface import Playable, Predictor
from corpora.machines.smoothing import Integers, Table, digits_of, ngram_keys, smoothed_tables
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.letter_frequencies import letter_frequencies
from corpora.text.passages import CutPassage

_PASSAGES_A_BATCH = 100
_SHORT_CONTEXT = 2


class NgramPredictor(Predictor):
    def __init__(self, training_text: str, order: int, language: Language) -> None:
        """Learn from folded text."""
        self.language = language
        self.order = order
        self._base = language.alphabet_size + 1
        self._tables = smoothed_tables(digits_of(training_text, language), order, self._base)

    def save(self, folder: Path) -> None:
        for context_length, table in enumerate(self._tables):
            for column, path in _files(folder, self.order, context_length).items():
                np.save(path, getattr(table, column))

    @staticmethod
    def is_saved(folder: Path, order: int) -> bool:
        return _files(folder, order, 0)["contexts"].exists()

    @classmethod
    def mapped(cls, folder: Path, order: int, language: Language) -> Self:
        """One that was saved. Only the parts that are used are read, and processes share them."""
        predictor = cls("", order, language)
        predictor._tables = [
            Table(*(np.asarray(np.load(path, "r")) for path in _files(folder, order, length).values()))
            for length in range(order)
        ]
        return predictor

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
        seen = digits_of(fold(f"{SPACE}{lead_in}{SPACE}", self.language), self.language)
        padded = np.concatenate([np.full(self.order, self._base - 1), seen])
        return padded[len(padded) - self.order + 1 :]

    def _contexts(self, opening: Integers, text: str) -> Integers:
        """The context before each symbol of the text, and the one after its last."""
        digits = np.concatenate([opening, digits_of(text, self.language)])
        return ngram_keys(digits, self.order - 1, self._base)

    def _forecast(self, contexts: Integers) -> Floats:
        chances = self._after_short_contexts[contexts % self._base**_SHORT_CONTEXT]
        return self._refined(chances, contexts, range(len(self._tables))[_SHORT_CONTEXT + 1 :])

    @cached_property
    def _after_short_contexts(self) -> Floats:
        """They are few, and nearly every symbol follows each, so they are worked out once."""
        size, contexts = self.language.alphabet_size, np.arange(self._base**_SHORT_CONTEXT)
        chances = np.full((len(contexts), size), 1 / size)
        return self._refined(chances, contexts, range(len(self._tables))[: _SHORT_CONTEXT + 1])

    def _refined(self, chances: Floats, contexts: Integers, context_lengths: range) -> Floats:
        for length in context_lengths:
            self._tables[length].interpolate(chances, contexts % self._base**length)
        return chances


def _files(folder: Path, order: int, context_length: int) -> dict[str, Path]:
    return {field.name: folder / f"{order}-{context_length}-{field.name}.npy" for field in fields(Table)}


@dataclass
class _NgramReading:
    predictor: NgramPredictor
    recent: Integers

    def distribution(self) -> Floats:
        return self.predictor._forecast(self.predictor._contexts(self.recent, "")).ravel()

    def observe(self, symbol: str) -> None:
        self.recent = np.append(self.recent, self.predictor.language.alphabet.index(symbol))[1:]


class FrequencyPredictor(Predictor):
    """Morse from a frequency table, with no training text. It remembers nothing, so is its own reading."""

    def __init__(self, language: Language) -> None:
        self.language = language
        counts = np.array(list(letter_frequencies(language).values()), np.float64)
        self._chances: Floats = counts / counts.sum()

    def start(self, lead_in: str) -> "FrequencyPredictor":
        return self

    def distribution(self) -> Floats:
        return self._chances

    def observe(self, symbol: str) -> None:
        pass


def forecasts_after(
    contexts: Sequence[str], answers: str, longest_order: int, ngram_of_order: Callable[[int], Predictor]
) -> list[Forecast]:
    """A context may start mid-word. Each goes to the n-gram that uses all of it, up to `longest_order`."""
    by_order = defaultdict(list)
    for index, context in enumerate(contexts):
        by_order[min(len(context) + 1, longest_order)].append(index)
    found = {}
    for order, indexes in by_order.items():
        ngram = ngram_of_order(order)
        grams = [CutPassage("", (contexts[index] + answers[index])[-order:], "") for index in indexes]
        for index, played in zip(indexes, ngram.play(grams), strict=True):
            found[index] = played.unpack(ngram.language.alphabet)[-1]
    return [found[index] for index in range(len(contexts))]
