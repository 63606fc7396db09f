"""Closing an attempt: fixing its costs and histogram for good."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.actions.holding import hold_if_looked_up
from games.actions.locks import locking
from games.actions.ratings import rate_machines, refresh_ratings
from games.models import Attempt
from games.queries.attempts import par_setting_costs, state_of
from games.queries.rounds import setting_for, setting_with_latest_machines
from guessgame.core.predictors.machines import GPT2
from guessgame.core.rules.game import State, total_symbols
from guessgame.core.rules.setting import Setting
from guessgame.core.scoring.rating import charge_skipped, par

_SETTLED_FIELDS = (
    *("closed_at", "costs", "score", "charged_symbols", "sets_par"),
    *("histogram", "moments", "gpt2_histogram", "gpt2_moments"),
)


def close_if_finished(attempt_id: UUID) -> bool:
    """Whether the attempt is now closed. Safe to repeat, so a crash after the last guess loses nothing."""
    return _close(attempt_id, even_unfinished=False)


def skip(attempt: Attempt) -> None:
    """End a solo round here, paying for the rest."""
    _close(attempt.pk, even_unfinished=attempt.seat_id is None)


@transaction.atomic
def _close(attempt_id: UUID, even_unfinished: bool) -> bool:
    attempt = locking(Attempt.objects.select_related("round")).get(pk=attempt_id)
    if attempt.closed_at:
        return True
    setting, state = setting_for(attempt, setting_with_latest_machines), state_of(attempt)
    if not (even_unfinished or setting.game.is_finished(state)):
        return False
    if attempt.seat_id or attempt.script:
        settle(attempt, setting, state, [turn.cost_bits for turn in state.turns])
        attempt.save(update_fields=_SETTLED_FIELDS)
    else:
        _close_solo(attempt, setting, state)
    return True


def _close_solo(attempt: Attempt, setting: Setting, state: State) -> None:
    game = setting.game
    attempt.par = par(setting.prior_bits, par_setting_costs(attempt.round, attempt.player_id))
    sizes = [question.symbols for question in game.questions]
    settle(attempt, setting, state, charge_skipped(game.paid_on_stopping(state), attempt.par, sizes))
    attempt.saved_bits = sum(attempt.par) - sum(attempt.costs)
    held_earlier_rounds = attempt.first_sight and hold_if_looked_up(attempt, setting, state.turns)
    attempt.save(update_fields=(*_SETTLED_FIELDS, "par", "saved_bits", "held", "suspicion"))
    if attempt.player_id and (attempt.ranked or held_earlier_rounds):
        refresh_ratings(attempt.player_id, after=None if held_earlier_rounds else attempt)
    if attempt.ranked:
        rate_machines(attempt, setting)


def settle(attempt: Attempt, setting: Setting, state: State, costs: Sequence[float]) -> None:
    game = setting.game
    attempt.closed_at = timezone.now()
    attempt.costs = list(costs)
    attempt.score = sum(costs) / max(game.symbols, 1)  # A reduced text may have no dash to restore.
    attempt.charged_symbols = game.symbols - total_symbols(state.turns)
    tally = game.tally(state.turns)
    attempt.histogram, attempt.moments = tally.histogram.counts, list(tally.moments)
    if gpt2_turns := setting.machine_turns.get(GPT2.key):
        tally = game.tally(gpt2_turns[: state.position])
        attempt.gpt2_histogram, attempt.gpt2_moments = tally.histogram.counts, list(tally.moments)
    in_earnest = game.is_finished(state) and game.mode.sets_par(state.turns, setting.floor_turns)
    attempt.sets_par = attempt.first_sight and in_earnest


def save_settled(attempts: Sequence[Attempt]) -> None:
    # As an upsert, which is one plain statement, where `bulk_update` writes a CASE for each field of each.
    Attempt.objects.bulk_create(
        attempts, update_conflicts=True, unique_fields=["id"], update_fields=_SETTLED_FIELDS
    )
