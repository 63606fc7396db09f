"""A chance for every string of letters, so that a word which no book has is dear but not impossible."""

from collections.abc import Sequence

import numpy as np

from corpora.machines.entropy import Floats
from corpora.machines.smoothing import Integers, digits_of, ngram_keys
from corpora.text.languages import SPACE, Language

_ORDER = 3
_PSEUDO_COUNT = 0.1
_GAP = SPACE * (_ORDER - 1)  # Wide enough that a word's first letter sees nothing of the word before.


class SpellingModel:
    """A letter trigram that spells until it gives a space."""

    def __init__(self, words: Sequence[str], language: Language) -> None:
        self._base = language.alphabet_size
        self._language = language
        counts = np.bincount(self._trigrams(words), minlength=self._base**_ORDER) + _PSEUDO_COUNT
        counts = counts.reshape((self._base,) * _ORDER)
        self._bits = -np.log2(counts / counts.sum(axis=-1, keepdims=True))
        space = language.alphabet.index(SPACE)
        self._bits[:, space, space] = 0  # The rest of the gap is no part of any word.

    def bits(self, words: Sequence[str]) -> Floats:
        """-log2 of the chance of each word, with the space that ends it."""
        lengths = np.array([len(word) + len(_GAP) for word in words], np.int64)
        return np.add.reduceat(self._bits.ravel()[self._trigrams(words)], np.cumsum(lengths) - lengths)

    def _trigrams(self, words: Sequence[str]) -> Integers:
        return ngram_keys(digits_of(_GAP.join(["", *words, ""]), self._language), _ORDER, self._base)
