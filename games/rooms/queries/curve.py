"""Shannon's curve: the bounds that people and n-grams get on its trials."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from uuid import UUID

from django.core.cache import cache
from django.db.models import QuerySet

from corpora.machines.kinds import LetterNgram
from corpora.machines.ngram import forecasts_after
from corpora.machines.registry import LETTER_NGRAMS
from corpora.starter.ngrams import starter_ngram, starter_ngrams_saved
from corpora.text.languages import ENGLISH
from games.models import Attempt, Round
from games.play.queries.attempts import own_attempts, replayed
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.queries.trials import fixed_sources
from games.rules.trials import VALUES_OF_N, Source
from games.scoring.curve import Point, point_at
from games.scoring.estimate import Bounds, shannon_bounds
from games.scoring.histogram import Histogram, Outcome

MACHINE_TRIALS = 1000
_MACHINES_CACHED_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Curve:
    points: list[Point]  # For the values of N that have had a trial.

    @property
    def trials(self) -> int:
        return sum(point.trials for point in self.points)

    @property
    def has_both_ends(self) -> bool:
        return {VALUES_OF_N[0], VALUES_OF_N[-1]} <= {point.n for point in self.points}

    @property
    def has_upper_bounds(self) -> bool:
        return bool(self.points) and all(point.upper is not None for point in self.points)


def open_trials(player_id: int) -> Attempt | None:
    return own_attempts(player_id).filter(round__format=ShannonsCurve.key, seat=None, closed_at=None).first()


def own_curve(player_id: int) -> Curve:
    """Every trial that the player has finished, alone or in a class."""
    return _curve(own_attempts(player_id).filter(round__format=ShannonsCurve.key, position__gt=0))


def class_curve(round_: Round) -> Curve:
    """Of a round that has closed."""
    return _class_curve(round_.attempts.counted_ids())


def machine_curves() -> list[tuple[LetterNgram, dict[int, Bounds]]]:
    """Each n-gram's bounds by N, on the same random places. Empty while a new server is still counting."""
    if not starter_ngrams_saved():
        return []
    return cache.get_or_set("machine-curves", _machine_curves, _MACHINES_CACHED_SECONDS) or []


@lru_cache(maxsize=32)
def _class_curve(attempt_ids: tuple[UUID, ...]) -> Curve:
    return _curve(Attempt.objects.filter(pk__in=attempt_ids))


def _curve(attempts: QuerySet[Attempt]) -> Curve:
    outcomes, players = defaultdict(list), defaultdict(list)
    numbers: dict[int | None, int] = {}
    for attempt, puzzle, state in replayed(attempts.order_by("pk")):
        player = numbers.setdefault(attempt.player_id or -(attempt.seat_id or 0), len(numbers))
        for cue, turn in zip(puzzle.cues or (), state.turns, strict=False):
            outcomes[len(cue.before) + 1].append(Outcome(turn.misses, turn.found))
            players[len(cue.before) + 1].append(player)
    points = [point_at(n, outcomes[n], players[n], ENGLISH.alphabet_size) for n in sorted(outcomes)]
    return Curve(points)


def _machine_curves() -> list[tuple[LetterNgram, dict[int, Bounds]]]:
    sources, chance = fixed_sources(), Random(1951)
    if not sources:
        return []
    places = [(each, chance.choice(each.places)) for each in chance.choices(sources, k=MACHINE_TRIALS)]
    bounds = lru_cache(partial(_bounds, places))
    return [(each, {n: bounds(min(n, each.order)) for n in VALUES_OF_N}) for each in LETTER_NGRAMS.values()]


def _bounds(places: Sequence[tuple[Source, int]], order: int) -> Bounds:
    contexts = [source.before(place, order) for source, place in places]
    answers = "".join(source.text[place] for source, place in places)
    forecasts = forecasts_after(contexts, answers, order, starter_ngram)
    outcomes: Iterable[Outcome] = (Outcome(forecast.rank - 1, True) for forecast in forecasts)
    return shannon_bounds(Histogram.of(outcomes, ENGLISH.alphabet_size))
