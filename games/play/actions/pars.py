"""Keeping each game's par in step with the rounds that set it."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, Func, IntegerField, OuterRef, Q, QuerySet

from corpora.models import MachinePlay
from corpora.prepared import Prepared, PreparedValues
from games.models import Attempt, MachineRating, Par, ParChange
from games.play.queries.rounds import par_key, puzzle_with_latest_machines
from games.rules.game import total_bits
from games.rules.puzzle import Puzzle
from games.rules.registry import MODES
from games.scoring import rating
from games.scoring.tally import Tally
from games.shared.locks import locked, locking


def locked_par(attempt: Attempt, puzzle: Puzzle) -> Par:
    game = par_key(attempt.round)
    passage_id = game.pop("passage_id")
    if par := _locked_par.first(passage_id, **game):
        return par
    unplayed = {"costs": [*puzzle.prior_bits], "bits": sum(puzzle.prior_bits), "symbols": puzzle.game.symbols}
    pars = Par.objects.select_for_update(no_key=True)
    return pars.get_or_create(passage_id=passage_id, **game, defaults=unplayed)[0]


@Prepared
def _locked_par(passage_id: int, **rules: Any) -> QuerySet[Par]:
    return locking(Par.objects.filter(passage=passage_id, **rules))


def count_in(par: Par, attempt: Attempt, puzzle: Puzzle) -> None:
    """Add a round that is closing to its locked par."""
    if attempt.sets_par and not attempt.held:
        par.costs = rating.par_with_one_more(par.costs, par.players, attempt.costs)
        par.players += 1
    par.ranked_rounds += attempt.ranked and not attempt.held
    _save(par, puzzle)
    if par.ranked_rounds:
        ParChange.objects.create(par=par)


def ask_for_recount(par_ids: Iterable[int | None]) -> None:
    """For games in which a closed round has been held, cleared, unranked or deleted."""
    ParChange.objects.bulk_create(ParChange(par_id=pk, needs_recount=True) for pk in set(par_ids) if pk)


@transaction.atomic
def recount(par_id: int) -> None:
    par = locked(Par, par_id)
    any_attempt = par.attempts.select_related("round__passage__corpus").first()
    if any_attempt is None:
        Par.objects.filter(pk=par_id).update(players=0, ranked_rounds=0)
        return
    puzzle = puzzle_with_latest_machines(any_attempt.round)
    costs = list(par.attempts.filter(sets_par=True, held=False).values_list("costs", flat=True))
    par.costs, par.players = rating.par(puzzle.prior_bits, costs), len(costs)
    par.ranked_rounds = par.attempts.filter(ranked=True, held=False).count()
    _save(par, puzzle)
    if par.ranked_rounds:
        tally_machines(par, puzzle)


def tally_machines(par: Par, puzzle: Puzzle) -> None:
    """Add a ranked passage to each machine's estimate, once. An original only puts it on the board."""
    game = puzzle.game
    board: dict[str, Any] = {"mode": par.mode, "language": game.language.code}
    for machine in sorted(puzzle.machine_turns.keys() - set(_have_tallied(par.passage_id, **board))):
        row, _ = MachineRating.objects.select_for_update().get_or_create(**board, machine=machine)
        if par.passage_id in row.passage_ids:
            continue
        if not puzzle.is_model_written:
            tally = game.tally(puzzle.machine_turns[machine])
            if row.histogram:
                tally = Tally.pooled([(row.histogram, row.moments), (tally.histogram.counts, tally.moments)])
            row.histogram, row.moments = tally.histogram.counts, list(tally.moments)
        row.symbols += game.symbols
        row.passage_ids.append(par.passage_id)
        row.save()


@PreparedValues
def _have_tallied(passage_id: int, **board: str) -> QuerySet[Any, str]:
    place = Func(F("passage_ids"), passage_id, function="array_position", output_field=IntegerField())
    rows = MachineRating.objects.filter(**board).alias(place=place).filter(place__isnull=False)
    return rows.values_list("machine", flat=True)


def _save(par: Par, puzzle: Puzzle) -> None:
    par.bits = sum(par.costs)
    par.machine_bits = {machine: total_bits(turns) for machine, turns in puzzle.machine_turns.items()}
    par.save(update_fields=("costs", "bits", "players", "ranked_rounds", "machine_bits"))


def audit_pars() -> None:
    """Catch what no round's closing reports: a deleted player, or a machine that played a passage late."""
    unheld = Q(attempts__held=False)
    counts = Par.objects.values_list("pk", "players", "ranked_rounds").annotate(
        setters=Count("attempts", unheld & Q(attempts__sets_par=True)),
        rated=Count("attempts", unheld & Q(attempts__ranked=True)),
    )
    miscounted = {
        pk for pk, players, ranked, setters, rated in counts if (players, ranked) != (setters, rated)
    }
    for mode in MODES.values():
        for machine in mode.machines:
            has_played = Exists(MachinePlay.objects.filter(passage=OuterRef("passage"), machine=machine))
            late = Par.objects.filter(has_played, mode=mode.key, ranked_rounds__gt=0)
            miscounted.update(late.exclude(machine_bits__has_key=machine).values_list("pk", flat=True))
    ask_for_recount(miscounted)
