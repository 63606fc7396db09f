"""Ratings: bits a symbol saved against par, which makes play on different passages comparable."""

from collections.abc import Sequence

# Every player starts as if with this many symbols at par, so that one lucky round tops no board.
PRIOR_SYMBOLS = 300
PROVISIONAL_UNDER_SYMBOLS = 500
SKIP_PENALTY_BITS = 0.5


def par(prior_bits: Sequence[float], others_costs: Sequence[Sequence[float]]) -> list[float]:
    """The mean cost at each position, with the prior counting as one more player."""
    return [sum(costs) / len(costs) for costs in zip(prior_bits, *others_costs, strict=True)]


def rating(saved_bits: float, symbols: int) -> float:
    return saved_bits / (symbols + PRIOR_SYMBOLS)


def charge_skipped(paid: Sequence[float], par_bits: Sequence[float], symbols: Sequence[int]) -> list[float]:
    """Complete a skipped round's costs, at a price that makes quitting a bad round no way out of it."""
    rest = zip(par_bits[len(paid) :], symbols[len(paid) :], strict=True)
    return [*paid, *(bits + SKIP_PENALTY_BITS * size for bits, size in rest)]
