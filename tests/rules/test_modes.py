import re
from itertools import accumulate
from math import log2
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.machines.forecasts import Forecast
from corpora.text.languages import ENGLISH
from corpora.text.letter_frequencies import letter_frequencies
from games.rules.game import Game, State, score
from games.rules.letters import Letters
from games.rules.mode import Question
from games.rules.moves import Kind, Move
from games.rules.registry import MODES
from games.scoring.tally import Tally

seeded = settings(derandomize=True, max_examples=100, deadline=None)
GIVE_UP = Move(Kind.GIVE_UP)
BETS = MODES["bets"]
VOCABULARY = ["the", "a", "boat", "tide", "harbour", "zebra"]


def cost(mode_key, question, strategy, cap=None):
    """What following a strategy costs, giving up when it runs out."""
    game, state = Game(MODES[mode_key], ENGLISH, (question,), cap), State()
    for move in (*strategy, GIVE_UP):
        state = game.play(state, move)
        if state.turns:
            return state.turns[0].cost_bits


def guesses(values, confidences=None):
    return [Move(Kind.GUESS, *pair) for pair in zip(values, confidences or [None] * 27, strict=False)]


@seeded
@given(
    st.sampled_from([key for key, mode in MODES.items() if mode.unit == "letter"]),
    st.permutations(ENGLISH.alphabet),
    st.lists(st.sampled_from(BETS.confidences_percent), min_size=3, max_size=3),
    st.integers(0, 27),
    st.none() | st.integers(1, 27),
)
def test_any_way_of_guessing_symbols_is_a_valid_code(mode_key, order, confidences, patience, cap):
    strategy = guesses(order[:patience], confidences if MODES[mode_key].confidences_percent else None)
    kraft_sum = sum(2 ** -cost(mode_key, Question(symbol), strategy, cap) for symbol in ENGLISH.alphabet)
    assert kraft_sum <= 1 + 1e-12
    if patience == 27 and (mode_key in ("betty", "bets") or (mode_key, cap) == ("letters", None)):
        assert kraft_sum == pytest.approx(1)


@seeded
@given(
    st.permutations(VOCABULARY), st.lists(st.integers(1, 10**6), min_size=6, max_size=6), st.integers(0, 3)
)
def test_any_way_of_guessing_words_is_a_valid_code(order, counts, patience):
    questions = [
        Question(word, len(word) + 1, log2(sum(counts) / n))
        for word, n in zip(VOCABULARY, counts, strict=True)
    ]
    assert (
        sum(2 ** -cost("words", question, guesses(order[:patience])) for question in questions) <= 1 + 1e-12
    )


@seeded
@given(st.permutations(ENGLISH.alphabet), st.none() | st.integers(1, 27))
def test_finding_a_letter_sooner_never_costs_more(order, cap):
    costs = [cost("letters", Question(symbol), guesses(order), cap) for symbol in order]
    assert costs == list(accumulate(costs, max))


@seeded
@given(st.floats(0.1, 200))
def test_finding_a_word_sooner_never_costs_more(unaided_bits):
    costs = [cost("words", Question(word, 4, unaided_bits), guesses(VOCABULARY)) for word in VOCABULARY[:4]]
    assert costs == sorted(costs)


def test_words_are_priced_as_documented_and_counted_with_their_space():
    questions = MODES["words"].questions("the tide " * 6, [4, 12] * 6)
    state = Game(MODES["words"], ENGLISH, tuple(questions)).replay(guesses(["a", "the", "a", "b", "c"]))
    assert score(state.turns) == pytest.approx((-log2(0.10 + 0.65 / 16) - log2(0.65 / 4096)) / 9)


@pytest.mark.parametrize("typed", ["dont", "Don’t", "DON'T ", " don't."])
def test_a_word_is_right_however_it_is_typed(typed):
    assert cost("words", Question("dont", 5, 10), guesses([typed])) < 2.4


@pytest.mark.parametrize("typed", ["", " ", "two words", "…"])
def test_what_is_not_one_word_is_refused(typed):
    assert MODES["words"].read(ENGLISH, Move(Kind.GUESS, typed)).code == "invalid_guess"


def test_shannons_subject_scores_2_35_in_bettys_seat():
    game = Game(MODES["betty"], ENGLISH, tuple(map(Question, "a" * 129)))
    turns = game.replay(guesses("a" * 89 + "b" * 40, [None] * 129)).turns
    assert score(turns) == pytest.approx(2.35, abs=0.005)
    assert game.tally(turns).histogram.given_up[1] == 40


def test_three_lost_bets_also_pay_for_the_letter():
    counts = letter_frequencies(ENGLISH)
    share = counts["x"] / sum(n for symbol, n in counts.items() if symbol not in "eta")
    assert cost("bets", Question("x"), guesses("eta", [85, 35, 15])) == pytest.approx(
        -log2(0.15 * 0.65 * 0.85 * share)
    )


@pytest.mark.parametrize("confidence", [None, 0, 50, 100])
def test_a_bet_needs_one_of_the_five_confidences(confidence):
    assert BETS.read(ENGLISH, Move(Kind.GUESS, "e", confidence)).code == "invalid_guess"


def test_honest_confidence_is_best_and_machines_bet_on_what_is_left():
    assert [BETS.best_confidence(percent / 100) for percent in BETS.confidences_percent] == [
        15,
        35,
        60,
        85,
        98,
    ]
    bets = BETS.machine_tries(Forecast(1, 1, tuple("abcde"), (0.6, 0.34, 0.01, 0.01, 0.01)))
    assert bets == guesses("abc", [60, 85, 15])


def test_a_code_length_is_its_own_estimate_and_pools():
    game = Game(BETS, ENGLISH, tuple(map(Question, "a" * 60)))
    turns = game.replay(guesses("a" * 60, [35, 98] * 30)).turns
    tally = game.tally(turns)
    one, four = (
        BETS.estimate(tally),
        BETS.estimate(Tally.pooled([(tally.histogram.counts, tally.moments)] * 4)),
    )
    assert (one.lower, one.upper, four.upper) == (None, pytest.approx(score(turns)), pytest.approx(one.upper))
    assert one.interval_low < four.interval_low < four.interval_high < one.interval_high


@pytest.mark.parametrize("key", MODES)
def test_each_mode_is_in_the_browsers_registry(key):
    registry = Path(__file__).parents[2] / "static/js/play/modes/registry.js"
    listed = registry.read_text("utf-8").partition("export const MODES")[2]
    assert key in re.findall(r"[\w-]+", listed)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"name": "Three strikes"}, "must set its own key and summary"),
        (
            {"key": "three-strikes-and-out", "name": "Three strikes", "summary": "Three guesses."},
            "at most 16",
        ),
    ],
)
def test_a_mode_that_is_not_properly_named_is_refused_as_it_is_defined(fields, complaint):
    with pytest.raises(TypeError, match=complaint):
        type("ThreeStrikes", (Letters,), fields)
