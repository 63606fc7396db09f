"""How the weights that a student's predictor gives become chances, on their machine and on the server."""

import math
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real

from corpora.errors import Refusal

MOST_BITS = 16  # That one symbol can cost.
FLOOR = 2.0**-MOST_BITS


def chances_from(weights: object, alphabet: str) -> list[float]:
    """In alphabet order. Every symbol gets the floor, and the weights share out the rest."""
    given = checked_weights(weights, alphabet)
    largest = max(given.values())  # Dividing by it first stops the sum from overflowing.
    shares = [given.get(symbol, 0.0) / largest for symbol in alphabet]
    scale = (1 - FLOOR * len(alphabet)) / math.fsum(shares)
    return [FLOOR + share * scale for share in shares]


def checked_weights(weights: object, alphabet: str) -> dict[str, float]:
    """The same weights as plain floats. Raises a Refusal that names the first fault."""
    if not isinstance(weights, Mapping):
        raise Refusal(
            'A forecast gives symbols their weights, like {{"e": 3, " ": 5}}. This one is {found}.',
            code="invalid_weights",
            found=reprlib.repr(weights),
        )
    checked = {}
    for symbol, weight in weights.items():
        if not (isinstance(symbol, str) and len(symbol) == 1 and symbol in alphabet):
            raise Refusal(
                "{symbol} is not a symbol. The symbols are the characters of {alphabet!r}.",
                code="invalid_weights",
                symbol=reprlib.repr(symbol),
                alphabet=alphabet,
            )
        number = weight if type(weight) is float else _as_float(weight)
        if not 0 <= number < math.inf:
            is_number = not isinstance(weight, bool) and isinstance(weight, Real)
            raise Refusal(
                "The weight of {symbol!r} is {weight}. A weight must be a finite number, zero or more.",
                code="invalid_weights",
                symbol=symbol,
                weight=number if is_number else reprlib.repr(weight),
            )
        checked[symbol] = number
    if not any(checked.values()):
        raise Refusal("No symbol has a weight above zero. At least one must.", code="invalid_weights")
    return checked


def _as_float(weight: object) -> float:
    """NaN for whatever is not a number."""
    if isinstance(weight, bool) or not isinstance(weight, Real | Decimal):
        return math.nan
    try:
        return float(weight)
    except OverflowError:
        return math.inf
