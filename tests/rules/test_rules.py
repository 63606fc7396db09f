import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.machines.forecasts import Forecast
from corpora.text.languages import ENGLISH
from games.rules.game import Game, State, score
from games.rules.mode import Question
from games.rules.moves import Kind, Move
from games.rules.registry import MODES
from games.scoring.costs import guess_costs, symbol_cost

seeded = settings(derandomize=True, max_examples=100, deadline=None)
GIVE_UP = Move(Kind.GIVE_UP)


def letters(text, cap=None):
    return Game(MODES["letters"], ENGLISH, tuple(map(Question, text)), cap)


def guess(value):
    return Move(Kind.GUESS, value)


def play_all(game, moves):
    state = State()
    for move in moves:
        outcome = game.play(state, move)
        state = state if isinstance(outcome, Refusal) else outcome
    return state


def test_a_symbol_costs_by_its_guess_number():
    state = play_all(letters("the"), map(guess, "txyhe"))
    assert [turn.misses for turn in state.turns] == [0, 2, 0]
    assert score(state.turns) == pytest.approx((2 * guess_costs(27)[0] + guess_costs(27)[2]) / 3)


@pytest.mark.parametrize("value", ["T", "ť", "ｔ"])
def test_a_guess_is_folded_like_the_text(value):
    assert letters("t").play(State(), guess(value)).turns[0].found


@pytest.mark.parametrize("value", ["", "th", "?", "7", "'", "\x00"])
def test_what_is_not_a_symbol_is_refused_even_where_a_space_is_due(value):
    assert letters(" ").play(State(), guess(value)).code == "invalid_guess"


def test_a_repeated_guess_is_refused():
    game = letters("t")
    assert game.play(game.play(State(), guess("a")), guess("A")).code == "repeated_guess"


def test_reaching_the_cap_costs_the_same_as_giving_up_there():
    capped = play_all(letters("t", cap=2), map(guess, "ab")).turns
    assert capped == play_all(letters("t"), [guess("a"), guess("b"), GIVE_UP]).turns
    assert capped[0].cost_bits == symbol_cost(2, False, 27)


def test_a_half_played_position_is_paid_as_given_up():
    game = letters("the")
    assert game.paid_on_stopping(play_all(game, map(guess, "tx"))) == [
        guess_costs(27)[0],
        symbol_cost(1, False, 27),
    ]


@seeded
@given(
    st.text(ENGLISH.alphabet, min_size=1, max_size=6),
    st.lists(st.just(GIVE_UP) | st.builds(guess, st.text("abcdefAB ?é", max_size=2)), max_size=40),
    st.none() | st.integers(1, 30),
)
def test_replaying_the_accepted_moves_gives_the_same_state(text, moves, cap):
    game = letters(text, cap)
    state = play_all(game, moves)
    assert game.replay(state.moves) == state
    assert "".join(turn.answer for turn in state.turns) == text[: state.position]


@seeded
@given(st.permutations(ENGLISH.alphabet), st.sampled_from(ENGLISH.alphabet), st.none() | st.integers(1, 30))
def test_a_machine_pays_what_a_person_making_its_guesses_would(order, answer, cap):
    game = letters(answer, cap)
    (person,) = play_all(game, map(guess, order)).turns
    (machine,) = game.machine_turns([Forecast(order.index(answer) + 1, 1.0, tuple(order[:5]), (0.1,) * 5)])
    assert (machine.misses, machine.found, machine.cost_bits) == (
        person.misses,
        person.found,
        person.cost_bits,
    )
    assert machine.tries == person.tries[:5]
