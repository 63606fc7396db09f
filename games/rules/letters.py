"""Letters: guess each symbol until it is right."""

from corpora.marks import translatable
from corpora.text.languages import Language
from games.rules.mode import Ending, Mode, Question
from games.scoring.costs import symbol_cost


class Letters(Mode):
    key = "letters"
    # Translators: The name of a mode.
    name = translatable("Letters")
    summary = translatable("Guess each letter until you get it.")

    def max_tries(self, language: Language) -> int:
        return language.alphabet_size

    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float:
        return symbol_cost(ending.misses, ending.found, language.alphabet_size)
