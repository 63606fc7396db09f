"""Closing an attempt: fixing its costs and histogram for good."""

from collections.abc import Sequence
from functools import cache
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpora.machines.registry import LANGUAGE_MODELS
from corpora.models import Passage
from corpora.prepared import Prepared
from games.models import Attempt
from games.play.actions.fair_play import hold_if_looked_up
from games.play.actions.pars import count_in, locked_par, tally_machines
from games.play.actions.ratings import rate_round, rerate_if_few_played
from games.play.queries.attempts import plays_of
from games.play.queries.rounds import puzzle_with_latest_machines
from games.rules.game import State, total_symbols
from games.rules.puzzle import Puzzle
from games.scoring.rating import sets_par
from games.shared.locks import locking

_SETTLED_FIELDS = (
    *("closed_at", "costs", "score", "charged_symbols"),
    *("histogram", "moments", "model_tallies"),
)
_SOLO_FIELDS = ("game_par", "par", "sets_par", "held", "suspicion", "rung")


def close_if_finished(attempt_id: UUID) -> bool:
    """Whether the attempt is now closed. Safe to repeat, so a crash after the last guess loses nothing."""
    return attempt_id in _close([attempt_id])


def close_finished_in_rooms(attempt_ids: Sequence[UUID]) -> list[bool]:
    """The same for many, in the same queries as for one. It passes over any that someone else has locked."""
    closed = _close(attempt_ids, skip_locked=True)
    return [attempt_id in closed for attempt_id in attempt_ids]


def skip(attempt: Attempt) -> None:
    """End a solo round here, paying for the rest."""
    _close([attempt.pk], even_unfinished=attempt.seat_id is None)


@Prepared
def _locked_attempts(attempt_ids: list[UUID], *, skip_locked: bool) -> QuerySet[Attempt]:
    return locking(
        Attempt.objects.filter(pk__in=attempt_ids).select_related("round"), skip_locked=skip_locked
    )


@transaction.atomic
def _close(
    attempt_ids: Sequence[UUID], skip_locked: bool = False, even_unfinished: bool = False
) -> set[UUID]:
    """Gives the ids of those that are now closed."""
    latest = cache(puzzle_with_latest_machines)
    plays = plays_of(_locked_attempts(list(attempt_ids), skip_locked=skip_locked), latest)
    on_no_board = []
    for attempt, puzzle, state in plays:
        if attempt.closed_at or not (even_unfinished or puzzle.game.is_finished(state)):
            continue
        if attempt.seat_id or attempt.script:
            settle(attempt, puzzle, state)
            on_no_board.append(attempt)
        elif attempt.sentence_id:
            _settle_alone(attempt, puzzle, state)
            on_no_board.append(attempt)
        else:
            _close_solo(attempt, puzzle, state)
    save_settled(on_no_board)
    return {play.attempt.pk for play in plays if play.attempt.closed_at}


def _close_solo(attempt: Attempt, puzzle: Puzzle, state: State) -> None:
    par = locked_par(attempt, puzzle)
    _settle_alone(attempt, puzzle, state)
    attempt.game_par, attempt.par = par, par.costs
    attempt.sets_par = _sets_par(attempt, puzzle, state)
    held_earlier_rounds = attempt.first_sight and hold_if_looked_up(attempt, puzzle, state.turns)
    if attempt.rung and puzzle.has_beaten_opponent(state):
        attempt.rung = Attempt.Rung.WON
    attempt.save(update_fields=(*_SETTLED_FIELDS, *_SOLO_FIELDS))
    count_in(par, attempt, puzzle)
    if attempt.player_id and (attempt.ranked or held_earlier_rounds):
        rate_round(attempt, attempt.player_id, others_changed=held_earlier_rounds)
    if attempt.ranked and not attempt.held:
        tally_machines(par, puzzle)
        transaction.on_commit(lambda: rerate_if_few_played(par), robust=True)


def _settle_alone(attempt: Attempt, puzzle: Puzzle, state: State) -> None:
    """Outside a room, whatever was not played is charged as skipped."""
    settle(attempt, puzzle, state, puzzle.charge_skipped(puzzle.game.paid_on_stopping(state)))


def _sets_par(attempt: Attempt, puzzle: Puzzle, state: State) -> bool:
    # Were a challenge to count, anyone could raise their own par by sending it to a few poor players.
    came_by_challenge = not attempt.is_contested and attempt.round.passage.pool != Passage.Pool.OPEN
    if came_by_challenge or not attempt.first_sight:
        return False
    game = puzzle.game
    in_earnest = game.is_finished(state) and game.mode.sets_par(state.turns, puzzle.floor_turns)
    return sets_par(in_earnest, attempt.costs, puzzle.prior_bits)


def settle(attempt: Attempt, puzzle: Puzzle, state: State, costs: Sequence[float] | None = None) -> None:
    """Without `costs`, it pays for just the turns that it played."""
    game = puzzle.game
    attempt.closed_at = timezone.now()
    attempt.costs = [turn.cost_bits for turn in state.turns] if costs is None else list(costs)
    attempt.score = sum(attempt.costs) / max(game.symbols, 1)  # A reduced text may have no dash to restore.
    attempt.charged_symbols = game.symbols - total_symbols(state.turns)
    tally = game.tally(state.turns)
    attempt.histogram, attempt.moments = tally.histogram.counts, list(tally.moments)
    for model in LANGUAGE_MODELS:
        if turns := puzzle.machine_turns.get(model.key):
            tally = game.tally(turns[: state.position])
            attempt.model_tallies[model.key] = [tally.histogram.counts, list(tally.moments)]


def save_settled(attempts: Sequence[Attempt]) -> None:
    # As an upsert, which is one plain statement, where `bulk_update` writes a CASE for each field of each.
    Attempt.objects.bulk_create(
        attempts, update_conflicts=True, unique_fields=["id"], update_fields=_SETTLED_FIELDS
    )
