"""Seeded simulations. `python -m benchmarks.fair_play` runs them at a larger size."""

import numpy as np
import pytest

from benchmarks.fair_play import COPIERS, Site, copy, never_quit, quit_at_random, quit_bad_rounds, season
from benchmarks.simulated_crowd import Crowd
from benchmarks.simulated_play import played_passages
from games.rules.fair_play import Assessment, assess
from games.rules.registry import MODES
from games.rules.simulation import STRONG_SKILL


@pytest.fixture(scope="module")
def passages(starter):
    return played_passages(starter, 100)


@pytest.fixture(scope="module", params=MODES)
def simulated_site(request, passages):
    return Site(Crowd(passages, MODES[request.param], turns_a_skill=1200, seed=1), 1000)


@pytest.fixture
def crowd(simulated_site):
    """Seeded afresh, so that no test depends on which ran before it."""
    simulated_site.crowd.chance = np.random.default_rng(1)
    return simulated_site.crowd


@pytest.mark.parametrize("quitting", [never_quit, quit_at_random, quit_bad_rounds])
def test_ratings_order_players_better_than_scores_and_quitting_does_not_pay(crowd, quitting):
    played = season(crowd, 450, quitting)
    assert played.agreement(played.ratings) > played.agreement(-played.scores)
    gain = np.mean(played.ratings - played.ratings_had_they_finished)
    assert gain == pytest.approx(0) if quitting is never_quit else gain < -0.02


@pytest.mark.parametrize("copier", ["copies", "one miss", "two misses", "skips the last sixth"])
def test_a_copier_is_held_in_their_first_round(simulated_site, crowd, copier):
    rounds = simulated_site.rounds_until_held(COPIERS[copier], 100)
    assert np.mean(rounds == 1) >= 0.95
    assert rounds.max() <= 3


@pytest.mark.parametrize(
    "copier", ["two misses", "six misses", "skips the second half", "looks up 3 words in 4"]
)
def test_a_subtler_copier_is_held_within_a_few_rounds_even_after_honest_ones(simulated_site, crowd, copier):
    rounds = simulated_site.rounds_until_held(COPIERS[copier], 60, newcomers=False)
    assert np.median(rounds) <= 5
    assert np.mean(rounds <= 8) >= 0.9


def test_at_most_one_honest_player_in_200_is_held_in_a_year_though_a_fifth_are_strong(simulated_site, crowd):
    assert simulated_site.held_in_a_year(np.append(crowd.skills(800), [STRONG_SKILL] * 200)) <= 1 / 200


def test_a_round_skipped_at_once_or_after_a_lucky_start_is_not_held(crowd):
    deal = crowd.deal(len(crowd.puzzles))
    for row, puzzle in enumerate(crowd.puzzles):
        assert assess(puzzle, [], puzzle.prior_bits, 500, first_round=True) == Assessment(500, False, False)
        lucky_start = copy(crowd, deal.at([row]), share_played=1 / 6)
        verdict = assess(puzzle, lucky_start, puzzle.prior_bits, 0, first_round=True)
        assert not verdict.too_good
        assert not verdict.too_lucky
