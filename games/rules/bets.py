"""Bets, after Cover and King (1978): a symbol and a confidence, up to three times."""

from collections.abc import Sequence
from math import log2

from corpora.errors import Refusal
from corpora.machines.forecasts import Forecast
from corpora.marks import translatable
from corpora.text.languages import Language
from corpora.text.letter_frequencies import letter_frequencies
from games.rules.mode import Ending, HoldLimits, Mode, Question
from games.rules.moves import Kind, Move, Turn

BETS_A_SYMBOL = 3


class Bets(Mode):
    key = "bets"
    # Translators: The name of a mode.
    name = translatable("Bets")
    summary = translatable("Say how sure you are, and bet on a letter.")
    legend = translatable(
        "Under each letter is what it cost, to the nearest bit. A dot is less than half a bit."
    )
    estimated_by = "code_length"
    confidences_percent = (15, 35, 60, 85, 98)
    heat_steps_bits = (1.6, 3.5, 6.0)
    prior_base_bits = 0.46
    prior_slope = 0.68
    hold_limits = HoldLimits(
        suspicion_bits=66, miss_cap_bits=3, yardstick_share=0.25, first_round_lead=0.3, later_round_lead=2.2
    )

    def max_tries(self, language: Language) -> int:
        return BETS_A_SYMBOL

    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float:
        bits = sum(
            _bet_bits(bet.confidence_percent or 0, bet.value == question.answer) for bet in ending.tries
        )
        if ending.found:
            return bits
        frequencies = letter_frequencies(language)
        untried = sum(frequencies.values()) - sum(frequencies[bet.value] for bet in ending.tries)
        return bits + log2(untried / frequencies[question.answer])

    def read(self, language: Language, guess: Move) -> Move | Refusal:
        if guess.confidence_percent not in self.confidences_percent:
            offered = ", ".join(map(str, self.confidences_percent))
            return Refusal(
                "A bet needs a confidence of one of {offered}.", code="invalid_guess", offered=offered
            )
        bet = super().read(language, guess)
        return bet if isinstance(bet, Refusal) else bet._replace(confidence_percent=guess.confidence_percent)

    def machine_tries(self, forecast: Forecast) -> Sequence[Move]:
        bets = []
        for tried, symbol in enumerate(forecast.favourites[:BETS_A_SYMBOL]):
            # Chances are stored rounded, so one near 1 can seem to leave nothing for the rest.
            left = max(1 - sum(forecast.chances[:tried]), sum(forecast.chances[tried:]), 1e-9)
            bets.append(Move(Kind.GUESS, symbol, self.best_confidence(forecast.chances[tried] / left)))
        return bets

    def best_confidence(self, chance: float) -> int:
        return min(
            self.confidences_percent,
            key=lambda percent: chance * _bet_bits(percent, True) + (1 - chance) * _bet_bits(percent, False),
        )

    def mark(self, turn: Turn) -> str:
        return f"{turn.cost_bits:.0f}" if turn.cost_bits >= 0.5 else "·"


def _bet_bits(confidence_percent: int, right: bool) -> float:
    return -log2((confidence_percent if right else 100 - confidence_percent) / 100)
