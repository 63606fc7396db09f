"""What a way of playing has to define. Each mode is one subclass, listed in `registry`."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Sequence
from typing import ClassVar

from guessgame.core.predictors.forecasts import Forecast
from guessgame.core.rules.moves import Kind, Move, Refusal, Turn
from guessgame.core.text.folding import fold
from guessgame.core.text.languages import Language

# In Letters these part the first guess, the second, the third to fifth, and the rest.
_HEAT_STEPS_BITS = (1.5, 4.0, 5.6)


class Mode(ABC):
    """The defaults suit a game of one symbol a turn."""

    key: ClassVar[str]
    name: ClassVar[str]
    # What a typical person pays at a position: so much a symbol, plus a share of the 7-gram's surprisal.
    prior_base_bits: ClassVar[float]
    prior_slope: ClassVar[float]

    @abstractmethod
    def max_tries(self, language: Language) -> int: ...

    @abstractmethod
    def cost_bits(
        self, language: Language, answer: str, misses: int, found: bool, tries: Sequence[Move]
    ) -> float:
        """The price of a finished turn."""

    def answers(self, text: str) -> Sequence[str]:
        return text

    def symbols_in(self, answer: str) -> int:
        return 1

    def read(self, language: Language, guess: Move) -> Move | Refusal:
        """The guess as it is judged and stored."""
        symbol = fold(guess.value, language)
        # Folding turns punctuation into a space, but only the space bar guesses one.
        if len(symbol) != 1 or symbol.isspace() != guess.value.isspace():
            return Refusal("invalid_guess", "Guess one letter, or a space.")
        return Move(guess.kind, symbol)

    def machine_tries(self, language: Language, forecast: Forecast) -> Sequence[Move]:
        return [Move(Kind.GUESS, favourite) for favourite in forecast.favourites]

    def mark(self, turn: Turn) -> str:
        """What is written under a tile: Shannon's guess number, or the wrong guesses before it was shown."""
        return str(turn.misses + 1) if turn.found else f"{turn.misses}+"

    def heat(self, turn: Turn) -> int:
        """How surprising the turn was, from 0 to 3."""
        return bisect(_HEAT_STEPS_BITS, turn.cost_bits)
