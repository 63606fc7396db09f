"""A transformer as a player of passages, by symbols and by words."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.interface import ModelPredictor, Play, Playable, Reading
from corpora.machines.transformer.beam import Beam
from corpora.machines.transformer.matrix import Floats
from corpora.machines.transformer.network import Network
from corpora.machines.transformer.passes import Result, Runner, Search
from corpora.machines.transformer.spellings import Spellings
from corpora.machines.transformer.tokenizer import Stages, Tokenizer
from corpora.machines.transformer.words import likeliest_words
from corpora.machines.word_forecasts import opening_words, word_forecast
from corpora.text.languages import ENGLISH, SPACE, Language
from corpora.text.passages import TEXT_SYMBOLS

LEAD_IN_TOKENS = 768  # Leaves a quarter of the context for the text.
_LEAD_IN_CHARACTERS = 16 * LEAD_IN_TOKENS
_TOKENS_A_GROUP = 1024  # About 16 English passages. Each token's keys and values take up to 82 kB.
_BRANCHES = 16  # Tokens held besides the text's own.

# A curly apostrophe is two tokens that are not whole characters. Having read one, a model would expect more.
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class _BeamReading:
    beam: Beam
    runner: Runner

    def distribution(self) -> NDArray[np.float64]:
        return self.beam.distribution()

    def observe(self, symbol: str) -> None:
        self.beam.observe(symbol)
        self.runner.run(self.beam.settle())


class TransformerPredictor(ModelPredictor):
    """Keeps no state between calls, so `between_passes` may itself play another passage."""

    language = ENGLISH

    def __init__(
        self, network: Network, tokenizer: Tokenizer, between_passes: Callable[[], None] = lambda: None
    ) -> None:
        self.network = network
        self.tokenizer = tokenizer
        self._spellings = {ENGLISH: Spellings(tokenizer, ENGLISH)}  # Shared with its other languages.
        self._runner = Runner(network, between_passes)

    def in_language(self, language: Language) -> Self:
        if language not in self._spellings:
            self._spellings[language] = Spellings(self.tokenizer, language)
        other = copy(self)
        other.language = language
        return other

    def start(self, lead_in: str) -> Reading:
        beam = Beam(self._spellings[self.language])
        self._runner.run(beam.read_lead_in(self._lead_in_tokens(lead_in)))
        self._runner.run(beam.settle())
        return _BeamReading(beam, self._runner)

    def distributions(self, passages: Sequence[Playable]) -> Iterator[NDArray[np.float64]]:
        return self._in_groups(passages, self._distributions)

    def play_all(self, passages: Sequence[Playable]) -> list[Play]:
        return list(self._in_groups(passages, self._play))

    def vocabulary(self) -> list[bytes]:
        return [self.tokenizer.token_bytes(token) for token in range(self.tokenizer.size)]

    def encode(self, text: str) -> list[int]:
        return self.tokenizer.encode(text)

    def merge_stages(self, text: str) -> list[Stages]:
        return self.tokenizer.merge_stages(text)

    def logits_along(self, texts: Sequence[tuple[int, ...]], lasts: Sequence[int]) -> list[Floats]:
        return self.network.logits_along(texts, lasts)

    def _distributions(self, passage: Playable) -> Search[NDArray[np.float64]]:
        rows, _ = yield from self._read(passage.lead_in, passage.text, word_starts=())
        return rows

    def _play(self, passage: Playable) -> Search[Play]:
        words = opening_words(passage.text)
        edges = np.cumsum([0, *(len(word) + 1 for word in words)]).tolist()  # A word includes its space.
        text = (passage.text + SPACE)[: max(TEXT_SYMBOLS, edges[-1])]
        rows, favourites = yield from self._read(passage.lead_in, text, word_starts=edges[:-1])
        alphabet = self.language.alphabet
        bits = -np.log2(rows[np.arange(len(text)), [alphabet.index(symbol) for symbol in text]])
        word_forecasts = tuple(
            word_forecast(word, float(bits[edges[number] : edges[number + 1]].sum()), favourites[number])
            for number, word in enumerate(words)
        )
        played = passage.text[:TEXT_SYMBOLS]
        symbol_forecasts = SymbolForecasts.from_distributions(rows[: len(played)], played, alphabet)
        return symbol_forecasts, word_forecasts

    def _read(
        self, lead_in: str, text: str, word_starts: Sequence[int]
    ) -> Search[tuple[NDArray[np.float64], list[list[tuple[str, float]]]]]:
        """Distributions [symbols, alphabet], and the likeliest words at each of the given positions."""
        beam = Beam(self._spellings[self.language])
        yield from beam.read_lead_in(self._lead_in_tokens(lead_in))
        rows = np.empty((len(text), self.language.alphabet_size))
        favourites = []
        for position, symbol in enumerate(text):
            yield from beam.settle()
            rows[position] = beam.distribution()
            if position in word_starts:
                favourites.append((yield from likeliest_words(beam)))
            beam.observe(symbol)
        return rows, favourites

    def _in_groups(
        self, passages: Sequence[Playable], search: Callable[[Playable], Search[Result]]
    ) -> Iterator[Result]:
        """Play as many passages together as memory allows."""
        group: list[Search[Result]] = []
        tokens = 0
        for passage in passages:
            size = len(self._lead_in_tokens(passage.lead_in)) + len(self.encode(passage.text)) + _BRANCHES
            if tokens + size > _TOKENS_A_GROUP:
                yield from self._runner.run_together(group)
                group, tokens = [], 0
            group.append(search(passage))
            tokens += size
        yield from self._runner.run_together(group)

    def _lead_in_tokens(self, lead_in: str) -> list[int]:
        ending = lead_in.strip()[-_LEAD_IN_CHARACTERS:].translate(_STRAIGHT_QUOTES)
        return [self.tokenizer.start_token, *self.tokenizer.encode(ending)[-LEAD_IN_TOKENS:]]
