"""Candidates for a team's week in a league, on simulated classes. The figures in docs/scoring.md.

python -m benchmarks.league_formula

It assumes that four pupils in five play, and deviations of 0.15 bits a symbol between pupils and 0.25
between rounds. The weak pupil is 0.5 below par and the star 1.5 above. Trimming removes exactly those who
will not play. No formula can ignore a team's size and also never fall when a weak member is added, unless
it goes by the best alone.
"""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.scoring.league import PAR_POINTS, POINTS_A_BIT, ROUNDS_A_WEEK, round_points, team_figure

WEEKS = 2000
SYMBOLS = 60
# In bits a symbol against par. They are assumed, not measured on people.
SKILL_SPREAD, ROUND_SPREAD = 0.15, 0.25
BETTER, WEAK, STAR = 0.1, -0.5, 1.5
TURNOUT = 0.8

Rounds = list[float]  # What one member saved a symbol in each. Empty if they did not play.


def _points(rounds: Rounds) -> int:
    return sum(round_points(saved * SYMBOLS, SYMBOLS) for saved in rounds)


def _unbounded(rounds: Rounds) -> float:
    return sum(PAR_POINTS + POINTS_A_BIT * saved for saved in rounds)


FORMULAS: dict[str, Callable[[list[Rounds]], float]] = {
    "Total": lambda team: sum(map(_points, team)),
    "Mean of the best ten": lambda team: sum(sorted(map(_points, team))[-10:]) / 10,
    "Mean of those who played": lambda team: fmean([_points(each) for each in team if each] or [0]),
    "Mean of the roll, points unbounded": lambda team: fmean(map(_unbounded, team)),
    "Mean of the roll": lambda team: fmean(map(_points, team)),
    "Mean of the roll's best half": lambda team: fmean(sorted(map(_points, team))[len(team) // 2 :]),
    "Mean of the roll's best three quarters": lambda team: team_figure(map(_points, team), len(team)),
}


class Verdict(NamedTuple):
    """Each is a share of weeks, but for the last two, which are shares of the team's figure."""

    small_wins_if_equal: float
    small_wins_if_better: float
    weak_pupil_costs: float
    typical_pupil_helps: float
    star_adds: float
    trimming_adds: float


def member(chance: np.random.Generator, skill: float) -> Rounds:
    return list(chance.normal(skill, ROUND_SPREAD, ROUNDS_A_WEEK))


def team(chance: np.random.Generator, size: int, skill: float = 0) -> list[Rounds]:
    skills = chance.normal(skill, SKILL_SPREAD, size)
    return [member(chance, each) if chance.random() < TURNOUT else [] for each in skills]


def judge(figure: Callable[[list[Rounds]], float], weeks: int = WEEKS) -> Verdict:
    chance, rows = np.random.default_rng(1951), []
    for _ in range(weeks):
        small, better, large = team(chance, 12), team(chance, 12, BETTER), team(chance, 34)
        others, usual, to_beat = small[1:], figure(small), figure(large)
        without, with_typical = figure([[], *others]), figure([member(chance, 0), *others])
        rows.append(
            (
                usual > to_beat,
                figure(better) > to_beat,
                figure([member(chance, WEAK), *others]) < without,
                with_typical > without,
                figure([member(chance, STAR), *others]) / with_typical - 1,
                figure([each for each in large if each]) / to_beat - 1,
            )
        )
    return Verdict(*np.mean(rows, axis=0))


def main() -> None:
    for name, figure in FORMULAS.items():
        print(f"| {name} |", " | ".join(f"{share:.0%}" for share in judge(figure)), "|")


if __name__ == "__main__":
    main()
