"""The code behind the score: what each guess number costs, in bits.

These figures are frozen. Changing one means a new rules version.
"""

from functools import cache
from math import log2
from statistics import fmean

FIRST_GUESS_CHANCE = 0.7
_TAIL_EXPONENT = -1.5


@cache
def guess_chances(alphabet_size: int) -> tuple[float, ...]:
    """p(r), the chance that the code gives to guess r; index 0 is guess 1."""
    tail = [float(rank**_TAIL_EXPONENT) for rank in range(2, alphabet_size + 1)]
    scale = (1 - FIRST_GUESS_CHANCE) / sum(tail)
    return (FIRST_GUESS_CHANCE, *(scale * weight for weight in tail))


@cache
def guess_costs(alphabet_size: int) -> tuple[float, ...]:
    return tuple(-log2(chance) for chance in guess_chances(alphabet_size))


@cache
def symbol_cost(misses: int, found: bool, alphabet_size: int) -> float:
    """Giving up costs the mean of the guesses left, so on average it never beats guessing on."""
    costs = guess_costs(alphabet_size)
    return costs[misses] if found else fmean(costs[misses:])
