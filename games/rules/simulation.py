"""Simulated players, for fitting and testing what depends on how people play.

A simulated player weighs a blurred copy of the 7-gram's forecast against a noisy hint of the answer, which
stands for understanding the text. Skill is how clear the hint is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log

import numpy as np
from numpy.typing import NDArray

from corpora.machines.forecasts import Forecast
from corpora.machines.interface import Predictor
from corpora.machines.ngram import forecasts_after
from corpora.machines.word_forecasts import word_forecast
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.letter_frequencies import letter_frequencies
from games.rules.game import Game
from games.rules.moves import Turn
from games.rules.puzzle import Puzzle

# Of the symbols that surprise the 7-gram, these find about 44% and 60% within two guesses, as people do.
TYPICAL_SKILL = 1.35  # Scores about 1.8 in Letters.
STRONG_SKILL = 1.75
_BLUR = 0.5
_FLATTENING = 0.55
_SYMBOLS_TO_UNDERSTAND = 100


@dataclass(frozen=True)
class SimulatedPlayer:
    skill: float
    chance: np.random.Generator

    def forecasts(self, puzzle: Puzzle) -> Sequence[Forecast]:
        """Their guesses at each position, in order."""
        game = puzzle.game
        text = "".join(question.answer.ljust(question.symbols) for question in game.questions)
        symbols = self._symbol_forecasts(text, puzzle.seven_gram, game.language)
        if len(symbols) == len(game.questions):
            return symbols
        return _word_forecasts(game, symbols, puzzle.forecasts[puzzle.floor_machine.key])

    def scripted_forecasts(
        self, puzzle: Puzzle, ngram_of_order: Callable[[int], Predictor]
    ) -> list[Forecast]:
        """The less text a position comes with, the shorter the n-gram and the fainter the hint."""
        language, answers = puzzle.game.language, "".join(each.answer for each in puzzle.game.questions)
        opening = puzzle.lead_in and fold(puzzle.lead_in + SPACE, language)
        befores = [cue.before for cue in puzzle.cues or ()] or [answers[:at] for at in range(len(answers))]
        contexts = [opening + before for before in befores]
        forecasts = []
        known = forecasts_after(contexts, answers, 7, ngram_of_order)
        for context, answer, each in zip(contexts, answers, known, strict=True):
            understanding = min(1, log(len(context) + 1, _SYMBOLS_TO_UNDERSTAND))
            reader = replace(self, skill=self.skill * understanding)
            forecasts += reader._symbol_forecasts(answer, [each], language)
        return forecasts

    def turns(self, puzzle: Puzzle) -> tuple[Turn, ...]:
        return puzzle.game.machine_turns(self.forecasts(puzzle))

    def _symbol_forecasts(self, text: str, known: Sequence[Forecast], language: Language) -> list[Forecast]:
        alphabet = language.alphabet
        answers = np.array([alphabet.index(symbol) for symbol in text])
        prior = np.array([_distribution(*each, language) for each in zip(known, text, strict=True)])
        hint = self.chance.normal(size=prior.shape) + self.skill * np.eye(len(alphabet))[answers]
        belief = prior**_FLATTENING * np.exp(self.skill * hint + _BLUR * self.chance.normal(size=prior.shape))
        belief /= belief.sum(axis=1, keepdims=True)
        orders = np.argsort(-belief, axis=1)
        return [
            Forecast(
                order.index(answer) + 1,
                -float(np.log2(chances[answer])),
                tuple(alphabet[index] for index in order),
                tuple(chances[index] for index in order),
            )
            for answer, order, chances in zip(answers.tolist(), orders.tolist(), belief.tolist(), strict=True)
        ]


def _distribution(forecast: Forecast, answer: str, language: Language) -> NDArray[np.float64]:
    """Only the favourites' and the answer's chances are stored. The rest is shared by letter frequency."""
    known = dict(zip(forecast.favourites, forecast.chances, strict=True))
    known[answer] = 2**-forecast.surprisal_bits
    frequencies = letter_frequencies(language)
    rest = sum(count for symbol, count in frequencies.items() if symbol not in known)
    scale = max(1 - sum(known.values()), 1e-4) / rest
    return np.array([known.get(symbol, scale * count) for symbol, count in frequencies.items()])


def _word_forecasts(
    game: Game, symbols: Sequence[Forecast], common_words: Sequence[Forecast]
) -> list[Forecast]:
    """A word comes one try later for each wrong guess that spelling it out would have taken."""
    forecasts, start = [], 0
    for question, common in zip(game.questions, common_words, strict=True):
        spelled = symbols[start : start + question.symbols]
        start += question.symbols
        tries = [word for word in common.favourites if word != question.answer]
        tries.insert(sum(2 * (each.rank - 1) for each in spelled), question.answer)
        bits = sum(each.surprisal_bits for each in spelled)
        forecasts.append(word_forecast(question.answer, bits, [(word, 0.0) for word in tries]))
    return forecasts
