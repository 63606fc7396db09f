"""Ratings: bits a symbol saved against par, which makes play on different passages comparable.

A game has one par for all its players, so two who play the same games stand in the order of their scores.
"""

from collections.abc import Sequence

# Every player starts as if with this many symbols at par, so that one lucky round tops no board.
PRIOR_SYMBOLS = 300
PROVISIONAL_UNDER_SYMBOLS = 500


def par(prior_bits: Sequence[float], players_costs: Sequence[Sequence[float]]) -> list[float]:
    """The mean cost at each position, with the prior counting as one more player."""
    return [sum(costs) / len(costs) for costs in zip(prior_bits, *players_costs, strict=True)]


def par_with_one_more(par_bits: Sequence[float], players: int, costs: Sequence[float]) -> list[float]:
    """What `par` would give, without going over the earlier players again."""
    return [bits + (cost - bits) / (players + 2) for bits, cost in zip(par_bits, costs, strict=True)]


def par_without(par_bits: float, players: int, leavers: int, leavers_bits: float) -> float:
    """A game's whole par as it was before some of its players, who paid `leavers_bits` between them."""
    return (par_bits * (players + 1) - leavers_bits) / max(players + 1 - leavers, 1)


def sets_par(in_earnest: bool, costs: Sequence[float], prior_bits: Sequence[float]) -> bool:
    """Any round that beats the prior does, or a good player would skip its last letter to keep par high."""
    return in_earnest or sum(costs) < sum(prior_bits)


def shown(bits_a_symbol: float) -> int:
    """A rating as people see it: par is 1,500, and a tenth of a bit is 100."""
    return round(1500 + 1000 * bits_a_symbol)


def rating(saved_bits: float, symbols: int) -> float:
    return saved_bits / (symbols + PRIOR_SYMBOLS)
