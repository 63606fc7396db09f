"""Whether a simulated class of 30 sees Shannon's curve fall in ten minutes.

Run with `python -m benchmarks.curve`. The pace is an assumption, not a measurement.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from random import Random
from statistics import fmean

import numpy as np

from corpora.machines.interface import Predictor
from corpora.machines.ngram import NgramPredictor
from corpora.starter.selection import select_starter_texts
from corpora.text.languages import ENGLISH
from games.rules.registry import DEFAULT_MODE
from games.rules.script import Script, scripted_puzzle
from games.rules.simulation import TYPICAL_SKILL, SimulatedPlayer
from games.rules.trials import VALUES_OF_N, Source, trial_scripts
from games.scoring.curve import Point, point_at
from games.scoring.histogram import Outcome

CLASSES, PUPILS, TRIALS = 40, 30, 30
SECONDS_ALLOWED, SECONDS_A_TRIAL, SECONDS_A_GUESS, SYMBOLS_READ_A_SECOND = 600, 3, 2.5, 12


def play_class(
    scripts: Iterator[Script], ngram: Callable[[int], Predictor], chance: np.random.Generator
) -> tuple[list[Point], list[float]]:
    outcomes, players, durations = defaultdict(list), defaultdict(list), []
    for pupil in range(PUPILS):
        puzzle, seconds = scripted_puzzle(next(scripts), DEFAULT_MODE), 0.0
        player = SimulatedPlayer(max(0, chance.normal(TYPICAL_SKILL - 0.3, 0.3)), chance)
        for cue, forecast in zip(puzzle.cues or (), player.scripted_forecasts(puzzle, ngram), strict=True):
            n = len(cue.before) + 1
            seconds += SECONDS_A_TRIAL + n / SYMBOLS_READ_A_SECOND + SECONDS_A_GUESS * forecast.rank
            if seconds <= SECONDS_ALLOWED:
                outcomes[n].append(Outcome(forecast.rank - 1, True))
                players[n].append(pupil)
        durations.append(seconds)
    return [point_at(n, outcomes[n], players[n], ENGLISH.alphabet_size) for n in VALUES_OF_N], durations


def main() -> None:
    starter = select_starter_texts()
    sources = [Source.of(each.cut.lead_in, each.cut.text) for each in starter.passages if each.pool == "open"]
    Random(0).shuffle(sources)
    scripts = trial_scripts([source for source in sources if source.places], TRIALS, Random(0))
    ngram = cache(lambda order: NgramPredictor(starter.training_text, order, ENGLISH))
    chance = np.random.default_rng(0)
    curves, durations = zip(*(play_class(scripts, ngram, chance) for _ in range(CLASSES)), strict=True)
    print(f"Minutes a pupil, median and 95th percentile: {np.percentile(durations, [50, 95]).round() / 60}")
    for points in zip(*curves, strict=True):
        trials = fmean(point.trials for point in points)
        upper = fmean(point.upper or 0 for point in points)
        margin = fmean(point.interval_high for point in points) - upper
        print(f"N = {points[0].n}: {trials:.0f} trials, upper {upper:.2f} + {margin:.2f}")
    falls = [[one.upper > other.upper for one, other in pairwise(curve)] for curve in curves]
    print(f"Of {CLASSES} classes, the upper bound fell at each step in {np.sum(falls, axis=0).tolist()}")
    clear = sum(curve[-1].interval_high < curve[0].upper for curve in curves)
    print(f"The last interval lay wholly below the first upper bound in {clear}")


if __name__ == "__main__":
    main()
