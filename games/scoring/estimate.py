"""Shannon's bounds on entropy from guess numbers (equation 17 of the 1951 paper), with their intervals."""

from dataclasses import dataclass
from functools import lru_cache
from math import log2, sqrt

import numpy as np

from corpora.machines.entropy import Floats, entropy_of_counts
from games.scoring.costs import FIRST_GUESS_CHANCE, guess_chances
from games.scoring.histogram import Histogram

MIN_SYMBOLS = 50
# Neighbouring guesses are correlated: 1.96 standard errors cover about 80% on real play, 3 about 94%.
STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Estimate:
    """What to show, in bits a symbol. `lower` is None where there is no usable lower bound."""

    lower: float | None
    upper: float
    interval_low: float
    interval_high: float


@dataclass(frozen=True)
class Bounds:
    lower: float
    upper: float
    upper_plug_in: float
    lower_margin: float
    upper_margin: float


def shannon_bounds(histogram: Histogram) -> Bounds:
    size, symbols = histogram.alphabet_size, histogram.symbols
    outcomes, repeats = zip(*histogram.outcomes(), strict=True)
    weights = np.array(repeats, dtype=np.float64)

    # shares[i, r]: how much of one symbol with outcome i counts as found at guess r + 1.
    shares = np.zeros((len(outcomes), size))
    for row, (misses, found) in zip(shares, outcomes, strict=True):
        if found:
            row[misses] = 1
        else:
            row[misses:] = 1 / (size - misses)
    counts = weights @ shares

    plug_in = float(entropy_of_counts(counts))
    jackknife, jackknife_error = plug_in, 0.0
    if symbols > 1:
        without_one = entropy_of_counts(counts - shares)
        jackknife = symbols * plug_in - (symbols - 1) * float(np.average(without_one, weights=weights))
        jackknife_error = sqrt(symbols - 1) * _deviation(without_one, weights)
    smoothed = counts + _pseudo_counts(size)
    upper_error = max(
        _deviation(-np.log2(smoothed / smoothed.sum()), smoothed) / sqrt(symbols), jackknife_error
    )

    # For the lower bound a symbol given up counts as found at the very next guess.
    lower_counts = np.add(histogram.found, histogram.given_up, dtype=np.float64)
    ranks = np.arange(1, size + 1)
    lower_costs = np.diff(ranks * np.log2(ranks), prepend=0)
    lower_error = _deviation(lower_costs, lower_counts + _pseudo_counts(size)) / sqrt(symbols)

    return Bounds(
        lower=float(np.average(lower_costs, weights=lower_counts)),
        upper=min(max(0.0, jackknife), log2(size)),
        upper_plug_in=plug_in,
        lower_margin=STANDARD_ERRORS * lower_error,
        upper_margin=STANDARD_ERRORS * upper_error,
    )


@lru_cache(maxsize=1024)  # A room's results and a board's rows ask for the same ones again and again.
def shannon_estimate(histogram: Histogram) -> Estimate | None:
    if histogram.symbols < MIN_SYMBOLS:
        return None
    bounds = shannon_bounds(histogram)
    # The lower bound binds only an ideal guesser, so it can exceed the upper.
    lower = bounds.lower if bounds.lower <= bounds.upper else None
    low = bounds.upper - bounds.upper_margin if lower is None else lower - bounds.lower_margin
    high = min(bounds.upper + bounds.upper_margin, log2(histogram.alphabet_size))
    return Estimate(lower, bounds.upper, max(0.0, low), high)


def _deviation(values: Floats, weights: Floats) -> float:
    return sqrt(np.average((values - np.average(values, weights=weights)) ** 2, weights=weights))


def _pseudo_counts(alphabet_size: int) -> Floats:
    """Two on the first guess and two spread over the rest, so that a perfect run still has an interval."""
    rest = np.array(guess_chances(alphabet_size)[1:]) / (1 - FIRST_GUESS_CHANCE)
    return 2 * np.concatenate(([1.0], rest))
