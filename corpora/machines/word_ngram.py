"""Word n-grams, smoothed down to a spelling model. Order 1 is also the fixed word model that scores Words."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from corpora.machines.entropy import Floats
from corpora.machines.forecasts import FAVOURITES_KEPT, Forecast
from corpora.machines.interface import Playable
from corpora.machines.smoothing import Integers, Table, digits_of, matches, ngram_keys, smoothed_tables
from corpora.machines.word_forecasts import opening_words, word_forecast
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.rudeness import is_rude_when_folded

_SPELLING_ORDER = 3
_PSEUDO_COUNT = 0.1
_GAP = SPACE * (_SPELLING_ORDER - 1)  # So that a word's first letter sees nothing of the word before.


class NumberedText:
    """Folded training text with a number for each different word. The word machines share one."""

    def __init__(self, training_text: str, language: Language) -> None:
        running = training_text.split()
        self.language = language
        self.words = sorted(set(running))
        self.unseen = len(self.words)  # The number of every other word.
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.digits = self.number(running)
        self.spelling = SpellingModel(self.words, language)
        self.is_rude = np.array([is_rude_when_folded(word, language) for word in self.words], bool)

    def number(self, words: Sequence[str]) -> Integers:
        return np.array([self._numbers.get(word, self.unseen) for word in words], np.int64)


class WordPredictor:
    def __init__(self, text: NumberedText, order: int) -> None:
        self._text = text
        self._order = order
        self._base = text.unseen + 1
        self._levels: list[_Level] = []  # By length of context, from none.
        spelling_bits = text.spelling.bits(text.words)
        for table in smoothed_tables(text.digits, order, self._base):
            keys = np.repeat(table.contexts, np.diff(table.starts)) * self._base + table.symbols
            if self._levels:
                shorter = self._levels[-1].chances_of(keys % self._base ** len(self._levels))
            else:
                shorter = np.exp2(-spelling_bits[table.symbols])
            self._levels.append(_Level(table, keys, shorter, text.is_rude))

    def bits(self, before: Sequence[str], words: Sequence[str]) -> Floats:
        """-log2 of the chance of each word, given those before it."""
        return self._bits(self._contexts(before, words), words)

    def play(self, passages: Sequence[Playable]) -> list[tuple[Forecast, ...]]:
        """A forecast for each of each passage's opening words."""
        openings = [opening_words(passage.text) for passage in passages]
        contexts = [
            context
            for passage, opening in zip(passages, openings, strict=True)
            for context in self._contexts(fold(passage.lead_in, self._text.language).split(), opening)
        ]
        words = [word for opening in openings for word in opening]
        likeliest = {context: self._likeliest(context) for context in set(contexts)}
        forecasts = (
            word_forecast(word, bits, likeliest[context])
            for word, bits, context in zip(words, self._bits(contexts, words).tolist(), contexts, strict=True)
        )
        return [tuple(next(forecasts) for _ in opening) for opening in openings]

    def _contexts(self, before: Sequence[str], words: Sequence[str]) -> list[int]:
        """The key of the order - 1 words before each word. An unseen word pads a short lead-in."""
        padded = [*[""] * self._order, *before][-self._order :]
        contexts, context = [], 0
        for number in self._text.number([*padded, *words]).tolist():
            contexts.append(context)
            context = (context * self._base + number) % self._base ** (self._order - 1)
        return contexts[self._order :]

    def _bits(self, contexts: Sequence[int], words: Sequence[str]) -> Floats:
        keys = np.array(contexts, np.int64) * self._base + self._text.number(words)
        bits = self._text.spelling.bits(words)
        for context_length, level in enumerate(self._levels):
            level.refine(bits, keys % self._base ** (context_length + 1), self._base)
        return bits

    def _likeliest(self, context: int) -> list[tuple[str, float]]:
        best: list[tuple[int, float]] = []
        for context_length, level in enumerate(self._levels):
            best = level.favourites(context % self._base**context_length, best)
        return [(self._text.words[number], chance) for number, chance in best]


class _Level:
    """The whole chance of each n-gram of one length that was seen. Any other gets its context's left-over."""

    def __init__(self, table: Table, keys: Integers, shorter: Floats, is_rude: NDArray[np.bool_]) -> None:
        rows = np.repeat(np.arange(len(table.contexts)), np.diff(table.starts))
        self._table = table
        self._keys = keys
        self._chances = table.shares + table.left_over[rows] * shorter
        polite = np.flatnonzero(~is_rude[table.symbols])
        best_first = polite[np.lexsort((-self._chances[polite], rows[polite]))]
        self._best_words = table.symbols[best_first]
        self._best_chances = self._chances[best_first]
        self._best_starts = np.searchsorted(rows[best_first], np.arange(len(table.contexts) + 1))

    def chances_of(self, seen_keys: Integers) -> Floats:
        return self._chances[np.searchsorted(self._keys, seen_keys)]

    def refine(self, bits: Floats, keys: Integers, base: int) -> None:
        """Turn what each n-gram costs given a shorter context into what it costs here, in place."""
        asked, found = matches(self._table.contexts, keys // base)
        bits[asked] -= np.log2(self._table.left_over[found])
        asked, found = matches(self._keys, keys)
        bits[asked] = -np.log2(self._chances[found])

    def favourites(self, context: int, shorter: list[tuple[int, float]]) -> list[tuple[int, float]]:
        """Each is among the best seen after this context, or else among the shorter context's."""
        row = self._table.contexts.searchsorted(context)
        if row == len(self._table.contexts) or self._table.contexts[row] != context:
            return shorter
        left_over = float(self._table.left_over[row])
        start, end = self._best_starts[row : row + 2].tolist()
        seen = slice(start, min(end, start + FAVOURITES_KEPT))
        chances = {word: left_over * chance for word, chance in shorter}
        chances.update(zip(self._best_words[seen].tolist(), self._best_chances[seen].tolist(), strict=True))
        return sorted(chances.items(), key=itemgetter(1), reverse=True)[:FAVOURITES_KEPT]


class SpellingModel:
    """A letter trigram that spells until it gives a space, so that an unseen word is dear but possible."""

    def __init__(self, words: Sequence[str], language: Language) -> None:
        self._base = language.alphabet_size
        self._language = language
        counts = np.bincount(self._trigrams(words), minlength=self._base**_SPELLING_ORDER) + _PSEUDO_COUNT
        counts = counts.reshape((self._base,) * _SPELLING_ORDER)
        self._bits = -np.log2(counts / counts.sum(axis=-1, keepdims=True))
        space = language.alphabet.index(SPACE)
        self._bits[:, space, space] = 0  # The rest of the gap is no part of any word.

    def bits(self, words: Sequence[str]) -> Floats:
        """-log2 of the chance of each word, with the space that ends it."""
        lengths = np.array([len(word) + len(_GAP) for word in words], np.int64)
        return np.add.reduceat(self._bits.ravel()[self._trigrams(words)], np.cumsum(lengths) - lengths)

    def _trigrams(self, words: Sequence[str]) -> Integers:
        digits = digits_of(_GAP.join(["", *words, ""]), self._language)
        return ngram_keys(digits, _SPELLING_ORDER, self._base)
