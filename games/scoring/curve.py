"""Shannon's bounds for one amount of context, from trials at unrelated places."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from statistics import fmean

from games.scoring.code_length import Moments
from games.scoring.crowd import crowd_estimate
from games.scoring.estimate import MIN_SYMBOLS, STANDARD_ERRORS, Estimate, shannon_bounds
from games.scoring.histogram import Histogram, Outcome
from games.scoring.tally import Tally

# Unlike the letters of a passage, trials are independent, so two standard errors will do.
_MARGIN_SHARE = 2 / STANDARD_ERRORS


@dataclass(frozen=True)
class Point:
    n: int
    trials: int
    mean_guesses: float
    lower: float
    upper: float | None  # On few trials it reads far too low. The lower bound is a mean, and does not.
    interval_low: float
    interval_high: float

    @property
    def shown(self) -> int:
        return self.n - 1


def point_at(n: int, outcomes: Sequence[Outcome], players: Sequence[int], alphabet_size: int) -> Point:
    """`players[i]` played `outcomes[i]`. The interval resamples both."""
    histogram = Histogram.of(outcomes, alphabet_size)
    bounds, guesses = shannon_bounds(histogram), fmean(outcome.misses + 1 for outcome in outcomes)
    if len(outcomes) < MIN_SYMBOLS:
        margin = _MARGIN_SHARE * bounds.lower_margin
        low, high = max(0.0, bounds.lower - margin), min(bounds.lower + margin, log2(alphabet_size))
        return Point(n, len(outcomes), guesses, bounds.lower, None, low, max(high, bounds.lower))
    no_moments = [0] * len(Moments._fields)
    rows = {each: Histogram.of([each], alphabet_size).counts + no_moments for each in set(outcomes)}
    estimate = crowd_estimate(_estimate, [rows[each] for each in outcomes], players, range(len(outcomes)))
    assert estimate
    return Point(
        n, len(outcomes), guesses, bounds.lower, bounds.upper, estimate.interval_low, estimate.interval_high
    )


def _estimate(tally: Tally) -> Estimate | None:
    if not tally.histogram.symbols:
        return None
    bounds = shannon_bounds(tally.histogram)
    lower = min(bounds.lower, bounds.upper)
    high = min(bounds.upper + _MARGIN_SHARE * bounds.upper_margin, log2(tally.histogram.alphabet_size))
    return Estimate(lower, bounds.upper, max(0.0, lower - _MARGIN_SHARE * bounds.lower_margin), high)
