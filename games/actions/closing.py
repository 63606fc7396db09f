"""Closing attempts and rooms' rounds: fixing their costs, histogram and par for good."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.actions.announce import announce_change
from games.actions.ratings import refresh_rating
from games.models import Attempt, Room, Round
from games.queries.attempts import par_setting_costs, state_of, states_of
from games.queries.rounds import setting_of
from guessgame.core.rules.game import State
from guessgame.core.rules.setting import Setting
from guessgame.core.scoring.race import charge_unreached
from guessgame.core.scoring.rating import par

_CLOSING_FIELDS = ("closed_at", "costs", "score", "histogram", "moments", "par", "saved_bits", "sets_par")


@transaction.atomic
def close_if_finished(attempt_id: UUID) -> bool:
    """Whether the attempt is now closed. Safe to repeat, so a crash after the last guess loses nothing."""
    attempt = (
        Attempt.objects.select_for_update(of=["self"], no_key=True).select_related("round").get(pk=attempt_id)
    )
    if attempt.closed_at:
        return True
    setting, state = setting_of(attempt.round), state_of(attempt)
    if not setting.game.is_finished(state):
        return False
    _settle(attempt, setting, state, [turn.cost_bits for turn in state.turns])
    if attempt.ranked:
        attempt.par = par(setting.prior_bits, par_setting_costs(attempt.round, attempt.player_id))
        attempt.saved_bits = sum(attempt.par) - sum(attempt.costs)
    attempt.save(update_fields=_CLOSING_FIELDS)
    if attempt.ranked and attempt.player_id:
        refresh_rating(attempt.player_id, setting.game.mode.key, setting.game.language.code)
    return True


@transaction.atomic
def close_room_round(room_id: int, round_number: int) -> None:
    Room.objects.select_for_update(no_key=True).get(pk=room_id)
    round_ = Round.objects.filter(room=room_id, number=round_number, closed_at=None).first()
    if round_ is None:
        return
    setting = setting_of(round_)
    # With these locks held no guess is in flight, so every acknowledged guess is in the replay.
    attempts = list(round_.attempts.select_for_update(no_key=True).order_by("pk"))
    unfinished = [attempt for attempt in attempts if not attempt.closed_at]
    states = states_of(round_, (attempt.pk for attempt in unfinished))
    paid = [
        attempt.costs if attempt.closed_at else setting.game.paid_on_stopping(states[attempt.pk])
        for attempt in attempts
    ]
    for attempt, costs in zip(attempts, charge_unreached(paid, setting.floor_bits), strict=True):
        if not attempt.closed_at:
            _settle(attempt, setting, states[attempt.pk], costs)
    Attempt.objects.bulk_update(unfinished, _CLOSING_FIELDS, batch_size=100)
    Round.objects.filter(pk=round_.pk).update(closed_at=timezone.now())
    announce_change(room_id)


def _settle(attempt: Attempt, setting: Setting, state: State, costs: Sequence[float]) -> None:
    game = setting.game
    attempt.closed_at = timezone.now()
    attempt.costs = list(costs)
    attempt.score = sum(costs) / game.symbols
    tally = game.tally(state.turns)
    attempt.histogram, attempt.moments = tally.histogram.counts, list(tally.moments)
    in_earnest = game.is_finished(state) and game.mode.sets_par(state.turns, setting.floor_turns)
    attempt.sets_par = attempt.first_sight and in_earnest
