"""One player's own history in one mode."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from games.models import Attempt
from games.queries.attempts import own_attempts
from guessgame.core.predictors.machines import GPT2
from guessgame.core.rules.mode import Mode
from guessgame.core.scoring.estimate import Estimate
from guessgame.core.scoring.tally import Tally
from guessgame.core.text.languages import ENGLISH

_POINTS_DRAWN = 24
_RECENT_ROUNDS = 50


@dataclass(frozen=True)
class Milestone:
    rounds: int
    symbols: int
    estimate: Estimate


@dataclass(frozen=True)
class Stretch:
    """Some rounds in a row."""

    last_round: int
    score: float
    par: float


@dataclass(frozen=True)
class Spending:
    """Where the bits went, over the positions of one kind."""

    place: str
    share_percent: int
    bits: float
    par_bits: float


@dataclass(frozen=True)
class Progress:
    narrowing: list[Milestone]
    gpt2: Estimate | None
    learning: list[Stretch]
    spending: list[Spending]

    @property
    def estimates(self) -> list[tuple[str, str, Estimate | None]]:
        return [("you", "You", self.narrowing[-1].estimate), (GPT2.key, GPT2.name, self.gpt2)]


def history(player_id: int) -> QuerySet[Attempt]:
    played = (
        own_attempts(player_id).filter(guess_count__gt=0, script__isnull=True).select_related("round__room")
    )
    return played.defer("costs", "par", "histogram", "moments", "gpt2_histogram", "gpt2_moments").order_by(
        "-started_at"
    )


def progress_of(player_id: int, mode: Mode) -> Progress | None:
    # Only like pools with like: one language and mode, no cap, the whole lead-in, and text not seen before.
    alike = Attempt.objects.filter(
        player=player_id,
        round__mode=mode.key,
        round__guess_cap=None,
        round__lead_in_length=None,
        round__passage__corpus__language=ENGLISH.code,
        first_sight=True,
        closed_at__isnull=False,
        symbols__gt=0,
    ).order_by("closed_at")
    rounds = list(alike.values_list("histogram", "moments", "gpt2_histogram", "gpt2_moments"))
    if not rounds:
        return None
    beside_gpt2 = [row[2:] for row in rounds if row[2]]
    against_par = alike.filter(seat=None, charged_symbols=0)
    recent = against_par.reverse().values_list(
        "costs", "par", "round__passage__text", "round__passage__word_bits"
    )
    return Progress(
        _narrowing(mode, [row[0] for row in rounds], [row[1] for row in rounds]),
        mode.estimate(Tally.pooled(beside_gpt2)) if beside_gpt2 else None,
        _learning(list(against_par.values_list("cost_bits", "saved_bits", "symbols"))),
        _spending(mode, list(recent[:_RECENT_ROUNDS])),
    )


def _narrowing(mode: Mode, histograms: list[list[int]], moments: list[list[float]]) -> list[Milestone]:
    counts, sums = np.cumsum(histograms, axis=0), np.cumsum(moments, axis=0)
    milestones = []
    for rounds in np.unique(np.geomspace(1, len(counts), _POINTS_DRAWN).round().astype(int)).tolist():
        tally = Tally.stored(counts[rounds - 1].tolist(), sums[rounds - 1].tolist())
        if estimate := mode.estimate(tally):
            milestones.append(Milestone(rounds, round(tally.moments.symbols), estimate))
    return milestones


def _learning(rounds: Sequence[tuple[float, float, int]]) -> list[Stretch]:
    stretches, played = [], 0
    for stretch in np.array_split(np.array(rounds), min(len(rounds), _POINTS_DRAWN)) if rounds else ():
        played += len(stretch)
        cost_bits, saved_bits, symbols = stretch.sum(axis=0).tolist()
        stretches.append(Stretch(played, cost_bits / symbols, (cost_bits + saved_bits) / symbols))
    return stretches


def _spending(
    mode: Mode, rounds: Sequence[tuple[list[float], list[float], str, list[float]]]
) -> list[Spending]:
    by_place = defaultdict(list)
    for costs, par, text, word_bits in rounds:
        for place, *paid in zip(mode.places(mode.questions(text, word_bits)), costs, par, strict=False):
            by_place[place].append(paid)
    total = sum(sum(costs) for costs, *_ in rounds)
    spending = [
        Spending(place, round(100 * sum(cost for cost, _ in paid) / total), *np.mean(paid, axis=0).tolist())
        for place, paid in by_place.items()
    ]
    return sorted(spending, key=lambda each: -each.bits)
