from fractions import Fraction
from math import prod

from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.lab.maths.arithmetic import Decoder, Encoder

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
any_shares = st.lists(st.integers(1, 4) | st.integers(1, 2**32), min_size=1, max_size=6)
any_step = any_shares.flatmap(lambda shares: st.tuples(st.integers(0, len(shares) - 1), st.just(shares)))
any_bits = st.text("01", max_size=40)


def encoded(message):
    encoder = Encoder()
    for symbol, shares in message:
        encoder.write(symbol, shares)
    return encoder.bits()


def test_chances_that_are_halves_and_quarters_give_the_code_that_one_would_write_by_hand():
    assert encoded([(symbol, [2, 1, 1]) for symbol in (0, 1, 2, 0)]) == "0" + "10" + "11" + "0"


@seeded
@given(st.lists(any_step, max_size=20), any_bits)
@example([], "")
@example([(1, [1, 1, 1])] * 200, "1" * 40)  # Always astride a half, where a coder of fixed width must wait.
def test_a_message_comes_back_whatever_follows_its_code_which_is_within_two_bits_of_ideal(message, following):
    bits = encoded(message)
    decoder = Decoder(bits + following)
    assert [(decoder.read(shares), shares) for _, shares in message] == message
    chance = prod(Fraction(shares[symbol], sum(shares)) for symbol, shares in message)
    assert 1 <= chance * 2 ** len(bits) < 4


@seeded
@given(any_bits, st.lists(any_shares, max_size=20))
def test_any_bits_spell_some_message(bits, forecasts):
    decoder = Decoder(bits)
    assert all(decoder.read(shares) in range(len(shares)) for shares in forecasts)
