import json
import random
from math import log2
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.scoring import race, rating
from games.scoring.costs import guess_chances, guess_costs, symbol_cost
from games.scoring.estimate import shannon_bounds, shannon_estimate
from games.scoring.histogram import Histogram, Outcome
from games.scoring.notation import NotationError, read_guess_numbers

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "scoring-vectors.json").read_text())
seeded = settings(derandomize=True, max_examples=100, deadline=None)
outcomes = st.lists(st.builds(Outcome, st.integers(0, 26), st.booleans()), min_size=1, max_size=120)


def histogram_of(text, size=27):
    return Histogram.of(read_guess_numbers(text, size), size)


def test_the_cost_of_each_guess_number_matches_the_vectors():
    assert guess_costs(27) == pytest.approx(VECTORS["cost_by_guess_number_27"], abs=5e-5)


@pytest.mark.parametrize("case", VECTORS["cases"], ids=lambda case: case["name"])
def test_the_bounds_match_the_vectors_to_four_decimals(case):
    bounds = shannon_bounds(histogram_of(case["guess_numbers"], case["alphabet_size"]))
    for key in ("lower", "upper", "upper_plug_in"):
        assert getattr(bounds, key) == pytest.approx(case[key], abs=5e-5), key


def test_under_fifty_symbols_there_is_no_estimate():
    assert shannon_estimate(histogram_of("1 " * 49)) is None
    assert shannon_estimate(histogram_of("1 " * 50)).upper == 0


def test_a_lower_bound_above_the_upper_is_not_shown():
    assert shannon_estimate(histogram_of("2 " * 60)).lower is None


def test_a_perfect_run_still_has_an_interval():
    assert shannon_estimate(histogram_of("1 " * 60)).interval_high > 0.3


@pytest.mark.parametrize(("symbols", "expected"), [(50, 0.9), (100, 0.7), (500, 0.3)])
def test_the_interval_narrows_with_play_and_covers_the_truth(symbols, expected):
    chances, chance = guess_chances(27), random.Random(1)
    truth = -sum(p * log2(p) for p in chances)
    runs = [
        shannon_bounds(
            Histogram.of([Outcome(m, True) for m in chance.choices(range(27), chances, k=symbols)], 27)
        )
        for _ in range(200)
    ]
    assert sum(run.upper_margin for run in runs) / 200 == pytest.approx(expected, rel=0.25)
    assert sum(abs(run.upper - truth) <= run.upper_margin for run in runs) >= 194


@seeded
@given(outcomes)
def test_the_estimate_is_ordered_and_within_the_alphabet(played):
    estimate = shannon_estimate(Histogram.of(played * 50, 27))
    lower = estimate.upper if estimate.lower is None else estimate.lower
    assert 0 <= estimate.interval_low <= lower <= estimate.upper <= estimate.interval_high <= log2(27)


@seeded
@given(st.integers(2, 60), st.data())
def test_giving_up_never_beats_the_next_guess(size, data):
    misses = data.draw(st.integers(0, size - 1))
    assert symbol_cost(misses, False, size) >= symbol_cost(misses, True, size)


@seeded
@given(outcomes, st.sampled_from([" ", ",", ";", "\n", "\r\n", "\t", ", ", "\xa0", '","', " \u200b"]))
def test_any_separator_reads_the_same(played, separator):
    written = separator.join(str(misses + 1) if found else f"{misses}+" for misses, found in played)
    assert read_guess_numbers(written, 27) == played


@pytest.mark.parametrize("entry", ["0", "28", "27+", "-1", "1.5", "three", "+", "5++", "9" * 5000])
def test_a_bad_entry_is_named_with_its_line(entry):
    with pytest.raises(NotationError, match="line 2") as refusal:
        read_guess_numbers(f"1 2\n3 {entry}", 27)
    assert entry[:20] in str(refusal.value)


def test_par_counts_the_prior_as_one_more_player():
    assert rating.par([1, 2], []) == [1, 2]
    assert rating.par([1, 2], [[4, 2], [1, 5]]) == [2, 3]
    assert rating.rating(saved_bits=36, symbols=60) == pytest.approx(0.1)


def test_equal_scores_share_a_place():
    assert race.places([0.1 + 0.2, 2, 0.3, 0.1]) == [2, 4, 2, 1]


def test_unreached_positions_cost_the_worst_paid_there():
    assert race.charge_unreached([[1, 9, 1], [2], []], [3, 3, 3]) == [[1, 9, 1], [2, 9, 3], [3, 9, 3]]


def test_whole_numbers_that_a_spreadsheet_gave_a_point_read_the_same():
    assert read_guess_numbers("1.0,3.0", 27) == read_guess_numbers("1 3", 27)
