"""Comparing players who were given the same passage."""

from bisect import bisect_left
from collections.abc import Sequence

# The same costs added in another order differ in the last digits, and are still a tie.
_TIE_DECIMALS = 6
_LEADERS_SHOWN = 5


def charge_unreached(paid: Sequence[Sequence[float]], floor_bits: Sequence[float]) -> list[list[float]]:
    """Complete each player's costs with the worst that anyone, or the floor, paid at each position left."""
    worst = list(floor_bits)
    for costs in paid:
        worst[: len(costs)] = map(max, worst, costs)
    return [[*costs, *worst[len(costs) :]] for costs in paid]


def places(scores: Sequence[float]) -> list[int]:
    """The place of each score, lowest first. Equal scores share a place."""
    rounded = [round(score, _TIE_DECIMALS) for score in scores]
    ordered = sorted(rounded)
    return [bisect_left(ordered, score) + 1 for score in rounded]


def places_shown(ordered_places: Sequence[int]) -> int:
    """How many of a class's leaders others may see. No poor place is among them, and no tie is split."""
    last_place = min(_LEADERS_SHOWN, (len(ordered_places) + 1) // 2)
    return sum(place <= last_place for place in ordered_places)
