"""A player's personal bests. Only finished ranked rounds and dailies count, since those are all alike."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.contrib.postgres.fields import ArrayField
from django.db.models import F, Func, IntegerField, QuerySet, Value
from django.utils.translation import gettext as _

from corpora.prepared import Prepared
from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.play.queries.rounds import points_of
from games.rules.letters import Letters
from games.rules.registry import MODES
from games.scoring.costs import guess_costs
from games.shared.wording import worded

_SHORTEST_RUN = 2


@dataclass(frozen=True)
class Best:
    title: str
    figure: int
    attempt: Attempt


def bests_of(player_id: int) -> list[Best]:
    rounds = _counted(player_id)
    in_modes = {each.round.mode: each for each in _cheapest(rounds, "round__mode").distinct("round__mode")}
    named = [
        (_("Most points in {mode}").format(mode=worded(mode.name)), in_modes.get(key))
        for key, mode in MODES.items()
    ]
    named.append((_("Most points in a daily"), _cheapest(rounds.exclude(daily=None)).first()))
    bests = [Best(title, points_of(attempt), attempt) for title, attempt in named if attempt]
    return bests + _longest_run(rounds.filter(round__mode=Letters.key))


def is_best_yet(attempt: Attempt) -> bool:
    """Whether it beat all its player's earlier rounds in its mode. A first round has none to beat."""
    if not (attempt.player_id and attempt.is_contested and attempt.first_sight):
        return False
    if attempt.held or attempt.is_skipped:
        return False
    record = _record_before.first(attempt.player_id, attempt.round.mode, attempt.closed_at)
    return record is not None and points_of(attempt) > points_of(record)


@Prepared
def _record_before(player_id: int, mode_key: str, when: datetime | None) -> QuerySet[Attempt]:
    return _cheapest(_counted(player_id).filter(round__mode=mode_key, closed_at__lt=when))[:1]


def _counted(player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.contested().filter(
        player=player_id, closed_at__isnull=False, charged_symbols=0, held=False, first_sight=True
    )


def _cheapest(rounds: QuerySet[Attempt], *within: str) -> QuerySet[Attempt]:
    return rounds.select_related("round__passage__corpus").order_by(*within, "cost_bits", "closed_at")


def _longest_run(rounds: QuerySet[Attempt]) -> list[Best]:
    hit_bits = Value(guess_costs(ENGLISH.alphabet_size)[0])
    hits = Func(F("costs"), hit_bits, function="array_positions", output_field=ArrayField(IntegerField()))
    runs = [(_longest_in(found), pk) for found, pk in rounds.order_by("closed_at").values_list(hits, "pk")]
    length, attempt_id = max(runs, key=lambda run: run[0], default=(0, None))
    return (
        [Best(_("First guesses in a row"), length, Attempt(pk=attempt_id))] if length >= _SHORTEST_RUN else []
    )


def _longest_in(positions: list[int]) -> int:
    offsets = (position - index for index, position in enumerate(positions))
    return max((len(list(run)) for _, run in groupby(offsets)), default=0)
