"""Letters: guess each symbol until it is right."""

from collections.abc import Sequence

from guessgame.core.rules.mode import Mode
from guessgame.core.rules.moves import Move
from guessgame.core.scoring.costs import symbol_cost
from guessgame.core.text.languages import Language


class Letters(Mode):
    key = "letters"
    name = "Letters"
    prior_base_bits = 0.85
    prior_slope = 0.54

    def max_tries(self, language: Language) -> int:
        return language.alphabet_size

    def cost_bits(
        self, language: Language, answer: str, misses: int, found: bool, tries: Sequence[Move]
    ) -> float:
        return symbol_cost(misses, found, language.alphabet_size)
