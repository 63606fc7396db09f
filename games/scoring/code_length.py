"""A code length as an estimate: an upper bound on entropy, with no lower one."""

from collections.abc import Iterable
from math import log2, sqrt
from typing import NamedTuple, Self

from games.scoring.estimate import MIN_SYMBOLS, STANDARD_ERRORS, Estimate


class Moments(NamedTuple):
    """Sums over turns. Rounds pool by adding these."""

    turns: float = 0
    symbols: float = 0
    bits: float = 0
    symbols_squared: float = 0
    bits_squared: float = 0
    bits_by_symbols: float = 0

    @classmethod
    def of(cls, bits_and_symbols: Iterable[tuple[float, int]]) -> Self:
        terms = [(1, size, bits, size**2, bits**2, bits * size) for bits, size in bits_and_symbols]
        return cls(*map(sum, zip(*terms, strict=True)))


def code_length_estimate(moments: Moments, alphabet_size: int) -> Estimate | None:
    if moments.symbols < MIN_SYMBOLS:
        return None
    rate = moments.bits / moments.symbols
    scatter = moments.bits_squared - 2 * rate * moments.bits_by_symbols + rate**2 * moments.symbols_squared
    # One imagined blind guess, so that a perfect run still has an interval.
    margin = STANDARD_ERRORS * sqrt(scatter + log2(alphabet_size) ** 2) / moments.symbols
    return Estimate(None, rate, max(0.0, rate - margin), rate + margin)
