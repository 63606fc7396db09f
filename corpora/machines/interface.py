"""What every machine is: something that reads a lead-in, then forecasts one symbol at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from corpora.machines.forecasts import Forecast, SymbolForecasts
from corpora.text.languages import Language

Play = tuple[SymbolForecasts, tuple[Forecast, ...]]  # Of symbols, and of words.


class Playable(Protocol):
    @property
    def lead_in(self) -> str:
        """As printed. The space after it is given."""

    @property
    def text(self) -> str:
        """Folded to the alphabet."""


class Reading(Protocol):
    """One machine's progress through one text. It is told a symbol only after it has forecast it."""

    def distribution(self) -> NDArray[np.float64]:
        """The chance of each symbol coming next, in alphabet order."""

    def observe(self, symbol: str) -> None: ...


class Predictor(ABC):
    language: Language

    @abstractmethod
    def start(self, lead_in: str) -> Reading:
        """Read the printed lead-in and the space that follows it."""

    def distributions(self, passages: Sequence[Playable]) -> Iterator[NDArray[np.float64]]:
        """For each passage [symbols, alphabet]. A machine may override this with a faster equal."""
        for passage in passages:
            reading = self.start(passage.lead_in)
            rows = np.empty((len(passage.text), self.language.alphabet_size))
            for position, symbol in enumerate(passage.text):
                rows[position] = reading.distribution()
                reading.observe(symbol)
            yield rows

    def play(self, passages: Sequence[Playable]) -> list[SymbolForecasts]:
        return [
            SymbolForecasts.from_distributions(rows, passage.text, self.language.alphabet)
            for passage, rows in zip(passages, self.distributions(passages), strict=True)
        ]


class ModelPredictor(Predictor):
    """A language model, which also forecasts words and shows the lab its tokens."""

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, between_passes: Callable[[], None]) -> Self:
        """`between_passes` is called before each forward pass. Raises ModelUnavailableError."""

    @abstractmethod
    def in_language(self, language: Language) -> Self:
        """The same model, sharing its weights, as a player of that language. It is loaded in English."""

    @abstractmethod
    def play_all(self, passages: Sequence[Playable]) -> list[Play]:
        """The first 100 symbols and the first 12 words of each passage, from one reading."""

    @abstractmethod
    def vocabulary(self) -> list[bytes]: ...

    @abstractmethod
    def encode(self, text: str) -> list[int]: ...

    @abstractmethod
    def merge_stages(self, text: str) -> list[list[list[int]]]:
        """For each word: its bytes, then its tokens after every merge."""

    @abstractmethod
    def logits_along(
        self, texts: Sequence[tuple[int, ...]], lasts: Sequence[int]
    ) -> list[NDArray[np.float32]]:
        """For each text, what follows each of its last few tokens: [last, vocabulary]."""
