"""Two tests for play that looks looked-up. docs/fair-play.md has the method and what it cannot catch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from guessgame.core.rules.mode import Mode
from guessgame.core.rules.moves import Turn
from guessgame.core.rules.setting import Setting
from guessgame.core.scoring.estimate import Floats


@dataclass(frozen=True)
class Assessment:
    suspicion: float
    too_lucky: bool
    too_good: bool


def assess(
    setting: Setting, turns: Sequence[Turn], par: Sequence[float], suspicion_before: float
) -> Assessment:
    mode, game = setting.game.mode, setting.game
    perfect = np.array([mode.least_bits(game.language, each) for each in game.questions[: len(turns)]])
    paid = np.array([turn.cost_bits for turn in turns])
    lead = float(_lead(mode, paid - perfect, np.array(par[: len(turns)]) - perfect))
    suspicion = max(0.0, suspicion_before + lead)
    return Assessment(suspicion, lead > 0 and suspicion > 6, lead > 3.5)


def _lead(mode: Mode, lost: Floats, par_lost: Floats) -> Floats:
    lead: Floats = np.sqrt(0.4 * par_lost.sum(axis=-1).clip(0)) - np.sqrt(lost.clip(0, 4).sum(axis=-1))
    return lead
