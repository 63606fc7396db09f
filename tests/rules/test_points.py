import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.machines.forecasts import Forecast
from corpora.machines.registry import SIMPLEST_MACHINE
from corpora.text.languages import ENGLISH
from games.live import outgoing
from games.rules.game import Game, State, score
from games.rules.mode import Question
from games.rules.moves import Kind, Move
from games.rules.puzzle import Puzzle
from games.rules.registry import MODES

seeded = settings(derandomize=True, max_examples=60, deadline=None)
every_mode = pytest.mark.parametrize("key", MODES)
TEXT, WORD_BITS = "to be at sea", (4.5, 7.0, 9.5, 22.0)
# At each position: the wrong guesses, whether it is then found, and a choice of confidence.
habits = st.lists(st.tuples(st.integers(0, 6), st.booleans(), st.integers(0, 4)), min_size=12, max_size=12)


def game_of(key):
    mode = MODES[key]
    if key == "words":
        return Game(mode, ENGLISH, tuple(map(Question, TEXT.split(), (3, 3, 3, 4), WORD_BITS)))
    return Game(mode, ENGLISH, tuple(map(Question, TEXT)))


def states(game, habit):
    state, confidences = State(), game.mode.confidences_percent or (None,) * 5
    for position, (question, (misses, finds, boldness)) in enumerate(
        zip(game.questions, habit, strict=False)
    ):
        values = [*"qzxjkv"[:misses], *[question.answer] * finds]
        for move in [
            *(Move(Kind.GUESS, value, confidences[boldness]) for value in values),
            Move(Kind.GIVE_UP),
        ]:
            if state.position == position:
                state = game.play(state, move)
                assert not isinstance(state, Refusal)
                yield state


def test_letters_pays_as_the_docs_say():
    game = game_of("letters")
    *open_states, found = list(states(game, [(4, True, 0)]))
    assert [game.worth(state) for state in (State(), *open_states)] == [100, 70, 61, 55, 50]
    assert game.running_points(found.turns) == [0, 50]


@every_mode
def test_a_flawless_round_earns_a_hundred_a_turn(key):
    game = game_of(key)
    *_, end = states(game, [(0, True, 4)] * 12)
    assert game.running_points(end.turns) == [100 * turns for turns in range(len(game.questions) + 1)]


@every_mode
@seeded
@given(habits, habits)
def test_points_order_two_plays_as_their_scores_do(key, one, other):
    game = game_of(key)
    (*_, first), (*_, second) = states(game, one), states(game, other)
    lead = game.points(first.cost_bits, first.position) - game.points(second.cost_bits, second.position)
    saved = (score(second.turns) - score(first.turns)) * game.symbols
    assert lead == pytest.approx(game.mode.points_a_bit * saved, abs=1e-6)
    assert (game.running_points(first.turns)[-1] - game.running_points(second.turns)[-1]) * saved >= -1e-6


@every_mode
@seeded
@given(habits)
def test_the_gains_that_are_sent_add_up_to_the_totals(key, habit):
    game = game_of(key)
    forecasts = [Forecast(2, 3.0, ("q", each.answer), (0.5, 0.125)) for each in game.questions]
    puzzle = Puzzle(game, "", SIMPLEST_MACHINE, {SIMPLEST_MACHINE.key: forecasts}, forecasts)
    turns, last = [], outgoing.snapshot(None, puzzle, State(), closed=False)
    for state in states(game, habit):
        verdict = outgoing.verdict(None, puzzle, state)
        turns += [verdict["turn"]] if verdict["turn"] else []
        assert verdict["points"] == sum(turn["points"] for turn in turns)
        assert verdict["opponent_points"] == sum(turn["opponent"]["points"] for turn in turns)
        if verdict["right"]:
            promised = dict(zip(game.mode.confidences_percent, last.get("worths", ()), strict=True))
            # The total is rounded, and a common word pays a little more than was promised.
            over = verdict["turn"]["points"] - promised.get(verdict["confidence"], last["worth"])
            assert -1 <= over <= (3 if key == "words" else 1)
        last = verdict
    snapshot = outgoing.snapshot(None, puzzle, state, closed=True)
    assert (snapshot["turns"], snapshot["points"], snapshot["worth"]) == (turns, last["points"], None)
