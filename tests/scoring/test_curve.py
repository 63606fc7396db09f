"""The points of Shannon's curve."""

import pytest

from games.scoring.curve import point_at
from games.scoring.histogram import Outcome

# Four players always need one guess, and four always need two.
OUTCOMES = [Outcome(trial // 100, True) for trial in range(200)]


def test_the_interval_widens_when_the_differences_lie_between_players():
    alike = point_at(3, OUTCOMES, [trial % 8 for trial in range(200)], 27)
    unlike = point_at(3, OUTCOMES, [trial // 25 for trial in range(200)], 27)
    assert (alike.lower, alike.upper) == (unlike.lower, unlike.upper) == pytest.approx((1, 1), abs=0.01)
    assert unlike.interval_low < alike.interval_low < alike.lower


def test_a_few_trials_give_only_the_lower_bound():
    point = point_at(3, OUTCOMES[95:105], [0] * 10, 27)
    assert (point.lower, point.upper, point.mean_guesses) == (1, None, 1.5)
