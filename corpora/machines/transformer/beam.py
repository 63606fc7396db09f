"""Turns chances of tokens into chances of symbols, by summing over the token paths that fit the text so far.

Tokenising the true text would leak the answer: where a token ends says what comes next.

A symbol's chance is the mass of the tokens under way that continue with it. The heaviest tokens that have
just ended are run through the model to start new paths, scaled to the mass of all that ended. A word's
chance is the product over its letters and the following space.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from corpora.machines.transformer.hypothesis import Hypothesis, TokenPath
from corpora.machines.transformer.network import Context, Step
from corpora.machines.transformer.passes import Outcome, Search, step_afresh, step_after
from corpora.machines.transformer.spellings import Spellings
from corpora.text.languages import SPACE

_MOST_ENDINGS = 8
_LEAST_ENDING_MASS = 0.02
_LEAST_MASS_FOR_A_PASS = 0.005  # Endings that hold less between them are put off.
_MOST_PASSES_A_SYMBOL = 3
_LEAST_SYMBOL_CHANCE = 1e-6  # For one that no path spells, such as a space after a space.


class Beam:
    """After `read_lead_in` or `observe`, `settle` must run before anything is forecast or observed."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings
        self.hypotheses: list[Hypothesis] = []
        self._put_off: list[TokenPath] = []  # Endings too light for a pass, unless the next symbol needs one.
        self._lead_in: Sequence[int] = ()
        self._seen = ""
        self._observed = ""
        self._after_space = False

    def read_lead_in(self, tokens: Sequence[int]) -> Search[None]:
        """The tokens begin with the start token."""
        (outcome,) = yield [Step(Context(), tuple(tokens))]
        self._lead_in = tokens
        self._after_space = len(tokens) == 1  # With no lead-in, the first word needs no space.
        self.hypotheses = [self._after(outcome, 1)]
        self.observe(SPACE)

    def observe(self, symbol: str) -> None:
        self._observed = "" if symbol == SPACE and self._after_space else symbol

    def settle(self) -> Search[None]:
        if self._observed:
            yield from self._catch_up(self._observed)
            yield from self._narrow(self._observed)
        ended = _ended_mass(self.hypotheses)
        heaviest = max(each.ended_masses.max(initial=0) for each in self.hypotheses)
        if ended >= _LEAST_MASS_FOR_A_PASS:
            yield from self._extend(_endings(self.hypotheses, min(heaviest, _LEAST_ENDING_MASS)), ended)
        else:
            self._put_off = _endings(self.hypotheses, _LEAST_ENDING_MASS * ended)

    def distribution(self) -> NDArray[np.float64]:
        order = [self.spellings.sorted_symbols.index(symbol) for symbol in self.spellings.language.alphabet]
        masses = np.sum([each.symbol_masses() for each in self.hypotheses], axis=0, dtype=float)[order]
        put_off = _mass(self._put_off)
        masses += put_off / 2 / len(order)
        if not self._after_space:
            masses[-1] += put_off / 2  # A token that ends often ends a word.
        chances: NDArray[np.float64] = np.maximum(masses / masses.sum(), _LEAST_SYMBOL_CHANCE)
        return chances / float(chances.sum())

    def _catch_up(self, symbol: str) -> Search[None]:
        """Run the endings that were put off, if the other paths hardly expected this symbol."""
        expected = sum(each.narrowed(symbol).masses.sum() for each in self.hypotheses)
        least = _LEAST_ENDING_MASS * max(expected, _mass(self._put_off))
        needed = [ending for ending in self._put_off if ending.mass >= least]
        yield from self._extend(needed, _mass(needed))

    def _narrow(self, symbol: str) -> Search[None]:
        narrowed = [hypothesis.narrowed(symbol) for hypothesis in self.hypotheses]
        total = sum(each.masses.sum() for each in narrowed)
        self.hypotheses = [
            replace(each, masses=each.masses / total) for each in narrowed if each.masses.any()
        ]
        self._after_space = symbol == SPACE
        self._seen += symbol
        if not self.hypotheses:  # No path that was kept spells it, as may befall a letter split in two.
            (outcome,) = yield [step_afresh([*self._lead_in, *self.spellings.tokenizer.encode(self._seen)])]
            self.hypotheses = [self._after(outcome, 1)]

    def _extend(self, endings: list[TokenPath], mass: float) -> Search[None]:
        """Start hypotheses from endings, which share that mass, and again from tokens that spell nothing."""
        self._put_off = []
        for _ in range(_MOST_PASSES_A_SYMBOL):
            if not endings:
                return
            scale = mass / _mass(endings)
            outcomes = yield [step_after(ending.context, ending.token) for ending in endings]
            newest = [
                self._after(outcome, ending.mass * scale)
                for ending, outcome in zip(endings, outcomes, strict=True)
            ]
            self.hypotheses = self.hypotheses + newest
            # Half a letter may be the only road to the whole, however light it is.
            light_halves = [
                half
                for each in newest
                for half in each.half_letters(self.spellings)
                if half.mass < _LEAST_ENDING_MASS
            ]
            self._put_off += light_halves
            endings, mass = _endings(newest, _LEAST_ENDING_MASS), _ended_mass(newest) - _mass(light_halves)

    def _after(self, outcome: Outcome, mass: float) -> Hypothesis:
        table = self.spellings.following(outcome.context.tokens[-1], self._after_space)
        return Hypothesis.after(outcome, table, mass)


def _mass(paths: Sequence[TokenPath]) -> float:
    return sum(path.mass for path in paths)


def _ended_mass(hypotheses: Sequence[Hypothesis]) -> float:
    return float(sum(each.ended_masses.sum() for each in hypotheses))


def _endings(hypotheses: Sequence[Hypothesis], least: float) -> list[TokenPath]:
    """The heaviest few of the tokens that have just ended with at least that mass."""
    endings = [
        each.path(row) for each in hypotheses for row in np.flatnonzero(each.ended_masses >= least).tolist()
    ]
    return sorted(endings, key=lambda ending: -ending.mass)[:_MOST_ENDINGS]
