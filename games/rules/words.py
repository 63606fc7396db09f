"""Words: three tries at each whole word, then the answer."""

from bisect import bisect
from collections.abc import Sequence
from math import log2

from corpora.errors import Refusal
from corpora.machines.registry import WORD_FLOOR, WORD_MACHINES
from corpora.machines.word_forecasts import opening_words
from corpora.marks import for_scripts, translatable
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.passages import TEXT_WORDS
from games.rules.mode import Ending, Forecasts, HoldLimits, Mode, Question
from games.rules.moves import Move, Turn

# The code gives each try this much of its probability, and the rest to the fixed word model.
TRY_CHANCES = (0.20, 0.10, 0.05)
UNAIDED_SHARE = 1 - sum(TRY_CHANCES)
# Translators: Written small under a word, as is “missed”.
_TRIES = (for_scripts("1st try"), for_scripts("2nd try"), for_scripts("3rd try"))
_COMMONNESS = (translatable("Very common words"), translatable("Everyday words"), translatable("Rarer words"))
_COMMONNESS_STEPS_BITS = (8, 13)


class Words(Mode):
    key = "words"
    # Translators: The name of a mode.
    name = translatable("Words")
    summary = translatable("Three tries at each word.")
    legend = translatable("The redder a word, the more it cost. A rare word that you miss costs most.")
    unit = "word"
    estimated_by = "code_length"
    machines = WORD_MACHINES
    floor_machine = WORD_FLOOR
    points_a_bit = 5  # A missed word costs about ten bits, and should still earn something.
    heat_steps_bits = (4.4, 8.0, 13.0)
    prior_base_bits = 0.47
    prior_slope = 0.72
    hold_limits = HoldLimits(
        suspicion_bits=68, miss_cap_bits=1, yardstick_share=0.04, first_round_lead=-0.08, later_round_lead=1.1
    )

    def max_tries(self, language: Language) -> int:
        return len(TRY_CHANCES)

    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float:
        if not ending.found:
            return question.unaided_bits - log2(UNAIDED_SHARE)
        return -log2(TRY_CHANCES[ending.misses] + UNAIDED_SHARE * 2**-question.unaided_bits)

    def questions(self, text: str, word_bits: Sequence[float]) -> Sequence[Question]:
        words = zip(opening_words(text), word_bits, strict=True)
        return [Question(word, len(word + SPACE), bits) for word, bits in words]

    def positions(self, symbols_wanted: int) -> int:
        return TEXT_WORDS

    def forecasts(self, of_symbols: Forecasts, of_words: Forecasts) -> Forecasts:
        return of_words

    def read(self, language: Language, guess: Move) -> Move | Refusal:
        match fold(guess.value, language).split():
            case [word]:
                return Move(guess.kind, word)
        return Refusal("Guess one word.", code="invalid_guess")

    def sets_par(self, turns: Sequence[Turn], floor_turns: Sequence[Turn]) -> bool:
        return all(turn.tries for turn in turns)

    def places(self, questions: Sequence[Question]) -> list[str]:
        return [_COMMONNESS[bisect(_COMMONNESS_STEPS_BITS, question.unaided_bits)] for question in questions]

    def mark(self, turn: Turn) -> str:
        return _TRIES[turn.misses] if turn.found else for_scripts("missed")
