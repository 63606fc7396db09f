"""Morse from a language's frequency table, which needs no training text."""

import numpy as np
from numpy.typing import NDArray

from corpora.machines.interface import Predictor
from corpora.text.languages import Language
from corpora.text.letter_frequencies import letter_frequencies


class FrequencyPredictor(Predictor):
    """It remembers nothing, so it is its own reading."""

    def __init__(self, language: Language) -> None:
        self.language = language
        counts = np.array(list(letter_frequencies(language).values()), np.float64)
        self._chances: NDArray[np.float64] = counts / counts.sum()

    def start(self, lead_in: str) -> "FrequencyPredictor":
        return self

    def distribution(self) -> NDArray[np.float64]:
        return self._chances

    def observe(self, symbol: str) -> None:
        pass
