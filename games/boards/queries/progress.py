"""One player's own history in one mode."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from corpora.machines.kinds import Machine
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.models import Corpus
from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.play.queries.attempts import own_attempts
from games.rules.mode import Mode
from games.scoring.code_length import Moments
from games.scoring.estimate import Estimate
from games.scoring.tally import Tally
from games.shared.wording import worded

_POINTS_DRAWN = 14
_RECENT_ROUNDS = 30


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
class PlayerHistory:
    narrowing: list[Milestone]
    models: dict[Machine, Estimate]  # Of each language model that played the recent passages.
    learning: list[Stretch]
    spending: list[Spending]
    model_written_rounds: int  # They are in no estimate.

    @property
    def estimates(self) -> list[tuple[str, str, Estimate | None]]:
        models = [(model.key, worded(model.name), estimate) for model, estimate in self.models.items()]
        return [("you", _("You"), self.narrowing[-1].estimate), *models]


def history(player_id: int) -> QuerySet[Attempt]:
    played_or_skipped = Q(guess_count__gt=0) | Q(seat=None, closed_at__isnull=False)
    played = own_attempts(player_id).unscripted().filter(played_or_skipped)
    played = played.select_related("round__room", "round__passage__corpus")
    return played.defer("par", "histogram", "moments", "model_tallies").order_by("-started_at")


def progress_of(player_id: int, mode: Mode) -> PlayerHistory | None:
    # Only like pools with like: one language and mode, no cap, the whole lead-in, and text not seen before.
    seen_earlier = Attempt.objects.unscripted().filter(
        player=player_id, round__passage=OuterRef("round__passage"), started_at__lt=OuterRef("started_at")
    )
    alike = Attempt.objects.filter(
        Q(first_sight=True) | Q(~Exists(seen_earlier), brought_unseen=True),
        player=player_id,
        round__mode=mode.key,
        round__guess_cap=None,
        round__passage__corpus__language=ENGLISH.code,
        closed_at__isnull=False,
        symbols__gt=0,
    ).order_by("closed_at")
    rounds: list[Any] = list(
        alike.annotate(origin=F("round__passage__corpus__origin")).values_list(
            "pk", "origin", "histogram", "moments", "game_par__bits", "charged_symbols", named=True
        )
    )
    if not rounds:
        return None
    # Only a whole solo round has a par.
    against_par = [each for each in rounds if each.game_par__bits and not each.charged_symbols]
    by_people = [each for each in rounds if each.origin != Corpus.Origin.ORIGINAL]
    latest = Attempt.objects.filter(pk__in=[each.pk for each in by_people[-_RECENT_ROUNDS:]])
    recent = Attempt.objects.filter(pk__in=[each.pk for each in against_par[-_RECENT_ROUNDS:]])
    return PlayerHistory(
        _narrowing(mode, [each.histogram for each in by_people], [each.moments for each in by_people]),
        _model_estimates(mode, list(latest.values_list("model_tallies", flat=True))),
        _learning([(Moments(*each.moments), each.game_par__bits) for each in against_par]),
        _spending(mode, recent),
        len(rounds) - len(by_people),
    )


def _model_estimates(mode: Mode, rounds: Sequence[dict[str, Any]]) -> dict[Machine, Estimate]:
    estimates: dict[Machine, Estimate] = {}
    for model in LANGUAGE_MODELS:
        tallies = [each[model.key] for each in rounds if model.key in each]
        if tallies and (estimate := mode.estimate(Tally.pooled(tallies))):
            estimates[model] = estimate
    return estimates


def _narrowing(mode: Mode, histograms: list[list[int]], moments: list[list[float]]) -> list[Milestone]:
    if not histograms:
        return []
    counts, sums = np.cumsum(histograms, axis=0), np.cumsum(moments, axis=0)
    milestones = []
    for rounds in np.unique(np.geomspace(1, len(counts), _POINTS_DRAWN).round().astype(int)).tolist():
        tally = Tally.stored(counts[rounds - 1].tolist(), sums[rounds - 1].tolist())
        if estimate := mode.estimate(tally):
            milestones.append(Milestone(rounds, round(tally.moments.symbols), estimate))
    return milestones


def _learning(beside_par: Sequence[tuple[Moments, float]]) -> list[Stretch]:
    rounds = [(moments.bits, par_bits, moments.symbols) for moments, par_bits in beside_par]
    stretches, played = [], 0
    for stretch in np.array_split(np.array(rounds), min(len(rounds), _POINTS_DRAWN)) if rounds else ():
        played += len(stretch)
        cost_bits, par_bits, symbols = stretch.sum(axis=0).tolist()
        stretches.append(Stretch(played, cost_bits / symbols, par_bits / symbols))
    return stretches


def _spending(mode: Mode, attempts: QuerySet[Attempt]) -> list[Spending]:
    passage = ("round__passage__text", "round__passage__word_bits")
    rounds = attempts.values_list("costs", "game_par__costs", *passage)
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
