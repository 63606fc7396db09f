"""Betty's seat: one guess at each symbol, then the answer. Shannon's first experiment."""

from math import log2

from corpora.marks import translatable
from corpora.text.languages import Language
from games.rules.mode import Ending, HoldLimits, Mode, Question
from games.rules.moves import Turn
from games.scoring.costs import FIRST_GUESS_CHANCE


class BettysSeat(Mode):
    key = "betty"
    # Translators: The name of a mode.
    name = translatable("Betty’s seat")
    summary = translatable("One guess a letter, then the answer.")
    legend = translatable("A dot is a hit and a cross is a miss.")
    heat_steps_bits = (1.5, 1.5, 9.0)
    prior_base_bits = 1.0
    prior_slope = 0.77
    hold_limits = HoldLimits(
        suspicion_bits=92, miss_cap_bits=6, yardstick_share=0.35, first_round_lead=1.25, later_round_lead=4.8
    )

    def max_tries(self, language: Language) -> int:
        return 1

    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float:
        miss_chance = (1 - FIRST_GUESS_CHANCE) / (language.alphabet_size - 1)
        return -log2(FIRST_GUESS_CHANCE if ending.found else miss_chance)

    def mark(self, turn: Turn) -> str:
        return "·" if turn.found else "×"
