"""Letters: guess each symbol until it is right."""

from guessgame.core.rules.mode import Ending, HoldLimits, Mode, Question
from guessgame.core.scoring.costs import symbol_cost
from guessgame.core.text.languages import Language


class Letters(Mode):
    key = "letters"
    name = "Letters"
    summary = "Guess each letter until you get it."
    prior_base_bits = 0.85
    prior_slope = 0.54
    hold_limits = HoldLimits(
        suspicion_bits=70, miss_cap_bits=5, yardstick_share=0.35, first_round_lead=1.3, later_round_lead=4.0
    )

    def max_tries(self, language: Language) -> int:
        return language.alphabet_size

    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float:
        return symbol_cost(ending.misses, ending.found, language.alphabet_size)
