import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.league_formula import FORMULAS, judge
from games.scoring.league import places_counted, round_points, team_figure

seeded = settings(derandomize=True, max_examples=60, deadline=None)
weeks = st.integers(0, 300)
teams = st.lists(weeks, min_size=1, max_size=40)
savings = st.floats(-600, 600)


def test_figures_worked_by_hand():
    assert [round_points(saved, 60) for saved in (0, 12, -12, 90, -90)] == [50, 60, 40, 100, 10]
    assert [places_counted(roll) for roll in (0, 1, 6, 12, 34)] == [4, 4, 5, 9, 26]
    assert team_figure([150, 30, 120, 90, 60, 180], roll=6) == 120
    assert team_figure([150, 30], roll=12) == 20
    assert team_figure([], roll=0) == 0


@seeded
@given(savings, savings)
def test_a_better_round_never_earns_less_and_skipping_never_earns_more(one, other):
    worse, better = (round_points(saved, 60) for saved in sorted((one, other)))
    assert 0 < round_points(one, 60, is_finished=False) <= worse <= better <= 100


@seeded
@given(teams, weeks, st.integers(0, 9))
def test_taking_part_never_costs_the_team_and_a_star_moves_it_by_one_place_at_most(others, own, absent):
    roll = len(others) + 1 + absent
    gain = team_figure([*others, own], roll) - team_figure(others, roll)
    assert 0 <= gain <= own / places_counted(roll) + 1e-9


@seeded
@given(st.lists(weeks, min_size=12, max_size=12), st.integers(2, 5))
def test_size_alone_earns_nothing(small, times):
    assert team_figure(small * times, 12 * times) == pytest.approx(team_figure(small, 12))


@seeded
@given(st.integers(1, 40))
def test_a_lone_star_loses_to_a_team_at_par_however_the_roll_is_trimmed(roll):
    assert team_figure([300], roll) < team_figure([150] * 12, 12)


def test_a_simulated_class_of_12_has_an_even_chance_against_one_of_34():
    verdict = judge(FORMULAS["Mean of the roll's best three quarters"], weeks=300)
    assert 0.42 < verdict.small_wins_if_equal < 0.58 and verdict.small_wins_if_better > 0.7
