"""A league's week: what a round earns against par, and a team's figure.

The mean is over the roll, never over those who played, so a round can only add to it.
`python -m benchmarks.league_formula` compares it with the alternatives.
"""

import heapq
import math
from collections.abc import Iterable

ROUNDS_A_WEEK = 3
LEAST_POINTS, PAR_POINTS, MOST_POINTS = 10, 50, 100
POINTS_A_BIT = 50
# The rest of the roll can be ill or away, and cost nothing.
SHARE_COUNTED = 3 / 4
# A team that is smaller has empty places, so that nobody wins by entering only their star.
FEWEST_PLACES = 4


def round_points(saved_bits: float, symbols: int, *, is_finished: bool = True) -> int:
    """A skipped round earns the least, or skipping would pay a weak player better than trying."""
    if not is_finished:
        return LEAST_POINTS
    return min(max(round(PAR_POINTS + POINTS_A_BIT * saved_bits / symbols), LEAST_POINTS), MOST_POINTS)


def places_counted(roll: int) -> int:
    return max(math.ceil(SHARE_COUNTED * roll), FEWEST_PLACES)


def team_figure(members_points: Iterable[int], roll: int) -> float:
    """From each member's total for the week. Those who did not play may be left out, but are on the roll."""
    places = places_counted(roll)
    return sum(heapq.nlargest(places, members_points)) / places
