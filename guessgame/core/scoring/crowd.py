"""One estimate from many players on shared texts.

Thirty players on the same sixty letters are not 1,800 samples, so the interval resamples both the players and
the texts (Owen's pigeonhole bootstrap).
"""

from dataclasses import replace
from math import log2

import numpy as np
from numpy.typing import ArrayLike, NDArray

from guessgame.core.scoring.estimate import Estimate, shannon_bounds, shannon_estimate
from guessgame.core.scoring.histogram import Histogram

_RESAMPLES = 200
_DEVIATIONS = 2


def crowd_estimate(counts: ArrayLike, players: ArrayLike, texts: ArrayLike) -> Estimate | None:
    """Row i of `counts` is the stored histogram of players[i] on texts[i], which is a passage or a word."""
    cells = np.asarray(counts, dtype=np.float32)
    estimate = shannon_estimate(_histogram(cells.sum(axis=0, dtype=np.float64))) if len(cells) else None
    if estimate is None:
        return None
    chance = np.random.default_rng(0)  # The same play always shows the same interval.
    groupings = [np.unique(np.asarray(ids), return_inverse=True)[1] for ids in (players, texts)]
    bounds = []
    for _ in range(_RESAMPLES):
        weights = np.prod([_times_drawn(groups, chance) for groups in groupings], axis=0, dtype=np.float32)
        if (resampled := _histogram(weights @ cells)).symbols:
            each = shannon_bounds(resampled)
            bounds.append((each.lower, each.upper))
    lower_margin, upper_margin = _DEVIATIONS * np.std(bounds, axis=0)
    low = estimate.upper - upper_margin if estimate.lower is None else estimate.lower - lower_margin
    high = min(estimate.upper + upper_margin, log2(cells.shape[1] // 2))
    # With a handful of players or texts there is little to resample, and the plain interval is the wider.
    return replace(
        estimate,
        interval_low=max(0.0, min(estimate.interval_low, float(low))),
        interval_high=max(estimate.interval_high, float(high)),
    )


def _times_drawn(groups: NDArray[np.intp], chance: np.random.Generator) -> NDArray[np.intp]:
    size = int(groups.max()) + 1
    return np.bincount(chance.integers(size, size=size), minlength=size)[groups]


def _histogram(counts: NDArray[np.floating]) -> Histogram:
    return Histogram.from_counts(counts.round().astype(int).tolist())
