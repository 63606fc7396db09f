"""Two tests for play that looks looked-up. docs/scoring.md has the method and what it cannot catch.

Both count bits lost: what a position cost beyond what it costs someone who knows the answer. Arrays end in
an axis of positions, so that the simulation can put many rounds at once through the same code.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpora.machines.entropy import Floats
from games.rules.mode import HoldLimits
from games.rules.moves import Turn
from games.rules.puzzle import Puzzle

# A strong player loses about 0.8 of what par loses. Suspicion grows while someone loses less than this share.
PLAUSIBLE_SHARE_OF_PAR = 0.55


@dataclass(frozen=True)
class Assessment:
    suspicion: float  # The running total after this round, in bits.
    too_lucky: bool  # This round raised the total, and left it over the limit.
    too_good: bool  # This round is past belief on its own.


def assess(
    puzzle: Puzzle,
    turns: Sequence[Turn],
    par: Sequence[float],
    suspicion_before: float,
    *,
    first_round: bool = False,
) -> Assessment:
    """`par` covers the whole round, though `turns` may stop short. `first_round` is counted by mode."""
    game = puzzle.game
    least = np.array([game.mode.least_bits(game.language, question) for question in game.questions])
    lost = np.array([turn.cost_bits for turn in turns]) - least[: len(turns)]
    limits, par_lost = game.mode.hold_limits, np.array(par) - least
    suspicion, too_lucky = over_time(limits, lost, par_lost, suspicion_before)
    return Assessment(float(suspicion), bool(too_lucky), bool(one_round(limits, lost, par_lost, first_round)))


def over_time(
    limits: HoldLimits, lost: Floats, par_lost: Floats, before: Floats | float
) -> tuple[Floats, NDArray[np.bool_]]:
    """A running sum of bits saved past belief. It counts bits, so no pattern of misses hides a gain."""
    past_belief = (PLAUSIBLE_SHARE_OF_PAR * par_lost[..., : lost.shape[-1]] - lost).sum(axis=-1)
    suspicion = np.maximum(0, before + past_belief)
    return suspicion, (past_belief > 0) & (suspicion > limits.suspicion_bits)


def one_round(limits: HoldLimits, lost: Floats, par_lost: Floats, first_round: bool) -> NDArray[np.bool_]:
    """Whether the round was too near perfect for its passage. A few dear misses do not disguise it."""
    yardstick = limits.yardstick_share * par_lost.clip(0)
    # Skipped positions count as good but human, so a lucky start proves little and a long copy still shows.
    skipped = 2 * yardstick[..., lost.shape[-1] :].sum(axis=-1)
    counted = lost.clip(0, limits.miss_cap_bits).sum(axis=-1) + skipped
    # Misses are counts, and square roots give counts the same scatter on easy passages as on hard ones.
    lead = np.sqrt(yardstick.sum(axis=-1)) - np.sqrt(counted)
    # A first round is judged once, and later ones hundreds of times, so only it can be judged strictly.
    return np.asarray(lead > (limits.first_round_lead if first_round else limits.later_round_lead))
