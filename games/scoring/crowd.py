"""One estimate from many players on shared texts.

Thirty players on the same sixty letters are not 1,800 samples, so the interval resamples both the players and
the texts (Owen's pigeonhole bootstrap).
"""

from collections.abc import Callable
from dataclasses import replace
from math import log2

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.scoring.code_length import Moments
from games.scoring.estimate import Estimate
from games.scoring.tally import Tally

_RESAMPLES = 200
_DEVIATIONS = 2


def crowd_estimate(
    estimate_of: Callable[[Tally], Estimate | None], tallies: ArrayLike, players: ArrayLike, texts: ArrayLike
) -> Estimate | None:
    """Row i of `tallies` is the histogram and moments of players[i] on texts[i], a passage or a word."""
    cells = np.asarray(tallies, dtype=np.float64)
    whole = _tally(cells.sum(axis=0)) if len(cells) else None
    if whole is None or (estimate := estimate_of(whole)) is None:
        return None
    chance = np.random.default_rng(0)  # The same play always shows the same interval.
    by_player, by_text = [np.unique(np.asarray(ids), return_inverse=True)[1] for ids in (players, texts)]
    bounds = [(_left_end(estimate), estimate.upper)]
    for _ in range(_RESAMPLES):
        weights = _times_drawn(by_player, chance) * _times_drawn(by_text, chance)
        if resampled := estimate_of(_tally(weights.astype(np.float64) @ cells)):
            bounds.append((_left_end(resampled), resampled.upper))
    lower_margin, upper_margin = (_DEVIATIONS * np.std(bounds, axis=0)).tolist()
    high = min(estimate.upper + upper_margin, log2(whole.histogram.alphabet_size))
    # With a handful of players or texts there is little to resample, and the plain interval is the wider.
    return replace(
        estimate,
        interval_low=max(0.0, min(estimate.interval_low, _left_end(estimate) - lower_margin)),
        interval_high=max(estimate.interval_high, high),
    )


def _left_end(estimate: Estimate) -> float:
    return estimate.upper if estimate.lower is None else estimate.lower


def _times_drawn(groups: NDArray[np.intp], chance: np.random.Generator) -> NDArray[np.intp]:
    size = int(groups.max()) + 1
    return np.bincount(chance.integers(size, size=size), minlength=size)[groups]


def _tally(row: NDArray[np.float64]) -> Tally:
    sums, counts = row.tolist(), len(row) - len(Moments._fields)
    return Tally.stored([round(each) for each in sums[:counts]], sums[counts:])
