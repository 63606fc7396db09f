"""A trigram that starts from nothing, and what each thing that it reads is worth to it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corpora.machines.entropy import Floats
from corpora.machines.smoothing import Integers, digits_of, ngram_keys
from corpora.text.languages import ENGLISH, SPACE

_SIZE = ENGLISH.alphabet_size
# A context's own counts are mixed with this many imaginary ones from the next shorter context's forecast.
_BORROWED_COUNTS = 10


@dataclass(frozen=True)
class Lesson:
    """All in bits a letter."""

    surprise: float  # What the reading cost, before anything was learnt from it.
    held_out_before: float
    held_out_after: float

    @property
    def saved(self) -> float:
        return self.held_out_before - self.held_out_after


class Learner:
    def __init__(self) -> None:
        self._counts = np.zeros((_SIZE,) * 3)
        self._chances = self._forecasts()

    def cost_bits(self, folded: str) -> float:
        """For each letter, on average. It learns nothing from this."""
        return float(-np.log2(self._chances.ravel()[_trigrams(folded)]).mean())

    def read(self, folded: str) -> None:
        self._counts += np.bincount(_trigrams(folded), minlength=_SIZE**3).reshape(self._counts.shape)
        self._chances = self._forecasts()

    def _forecasts(self) -> Floats:  # [last but one, last, next]
        chances = np.full(_SIZE, 1 / _SIZE)
        for counts in (self._counts.sum(axis=(0, 1)), self._counts.sum(axis=0), self._counts):
            chances = (counts + _BORROWED_COUNTS * chances) / (counts.sum(-1)[..., None] + _BORROWED_COUNTS)
        return chances


def lessons_of(readings: Iterable[str], held_out: str) -> list[Lesson]:
    learner, lessons = Learner(), []
    before = learner.cost_bits(held_out)
    for reading in readings:
        surprise = learner.cost_bits(reading)
        learner.read(reading)
        lessons.append(Lesson(surprise, before, learner.cost_bits(held_out)))
        before = lessons[-1].held_out_after
    return lessons


def _trigrams(folded: str) -> Integers:
    return ngram_keys(digits_of(2 * SPACE + folded, ENGLISH), 3, _SIZE)
