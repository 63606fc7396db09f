import json
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.machines.weights import FLOOR, chances_from, checked_weights
from corpora.text.languages import ENGLISH, LANGUAGES

ALPHABET = ENGLISH.alphabet
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def weights_of(numbers):
    return st.dictionaries(st.sampled_from(ALPHABET), numbers).filter(lambda each: any(each.values()))


@seeded
@given(weights_of(st.floats(min_value=0, allow_infinity=False)))
def test_any_weights_make_floored_chances_in_their_own_order_on_both_sides_of_the_wire(weights):
    chances = chances_from(weights, ALPHABET)
    assert math.fsum(chances) == pytest.approx(1)
    assert min(chances) >= FLOOR
    by_weight = sorted(zip((weights.get(symbol, 0) for symbol in ALPHABET), chances, strict=True))
    assert [chance for _, chance in by_weight] == sorted(chances)
    assert chances_from(json.loads(json.dumps(checked_weights(weights, ALPHABET))), ALPHABET) == chances


@seeded
@given(weights_of(st.integers(0, 10**6)), st.floats(1e-300, 1e302))
def test_only_the_proportions_matter(weights, scale):
    scaled = {symbol: weight * scale for symbol, weight in weights.items()}
    shares = [weights.get(symbol, 0) / sum(weights.values()) for symbol in ALPHABET]
    assert chances_from(scaled, ALPHABET) == pytest.approx(chances_from(weights, ALPHABET))
    assert chances_from(scaled, ALPHABET) == pytest.approx(shares, abs=27 * FLOOR)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_floor_costs_equal_weights_nothing(language):
    size = language.alphabet_size
    chances = chances_from(dict.fromkeys(language.alphabet, 1e308), language.alphabet)
    assert chances == pytest.approx([1 / size] * size)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64, np.int64, Fraction])
def test_any_kind_of_number_will_do(kind):
    weights = {np.str_("a"): kind(2), " ": kind(1)}
    assert chances_from(weights, ALPHABET) == chances_from(Counter("a a"), ALPHABET)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ({"a": 1, "b": math.nan}, "weight of 'b' is nan"),
        ({"a": np.float32("inf")}, "weight of 'a' is inf"),
        ({"a": 10**5000}, "weight of 'a' is inf"),
        ({"a": 2, " ": -0.5}, "weight of ' ' is -0.5"),
        ({"a": "1"}, "weight of 'a' is '1'"),
        ({"a": None}, "weight of 'a' is None"),
        ({"a": True}, "weight of 'a' is True"),
        ({"a": 0, "b": -0.0}, "No symbol has a weight above zero"),
        ({}, "No symbol has a weight above zero"),
        ({"A": 1}, "'A' is not a symbol"),
        ({"ab": 1}, "'ab' is not a symbol"),
        ({"": 1}, "'' is not a symbol"),
        ({0: 1}, "0 is not a symbol"),
        (None, "This one is None"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_weights_are_refused_by_name(weights, message):
    with pytest.raises(Refusal, match=message):
        chances_from(weights, ALPHABET)
