"""Closing a room's round, and the attempts at it."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Attempt, Room, Round
from games.play.actions.closing import save_settled, settle
from games.play.queries.attempts import states_of
from games.play.queries.rounds import setting_for, setting_with_latest_machines
from games.rooms.actions.announce import announce_change
from games.rooms.actions.clock import set_clock
from games.rooms.formats import FORMATS
from games.rules.game import State, score
from games.rules.setting import Setting
from games.scoring.race import charge_unreached
from games.shared.locks import locked, locking


@transaction.atomic
def close_room_round(room_id: int, round_number: int) -> None:
    room = locked(Room, room_id)
    round_ = Round.objects.filter(room=room_id, number=round_number, closed_at=None).first()
    if round_ is None:
        return
    # With these locks held no guess is in flight, so every acknowledged guess is in the replay.
    attempts = list(locking(round_.attempts.all()))
    unfinished = [attempt for attempt in attempts if not attempt.closed_at]
    states = states_of(round_, (attempt.pk for attempt in unfinished))
    if FORMATS[round_.format].is_scripted:
        for attempt in unfinished:
            _settle_together(setting_for(attempt), [attempt], states)
    elif FORMATS[round_.format].is_vote:
        for attempt in unfinished:
            _settle_vote(setting_with_latest_machines(round_), attempt, states[attempt.pk])
    else:
        setting = setting_with_latest_machines(round_)
        # Those who were removed are charged like the rest, but what they paid sets nobody else's charge.
        _settle_together(setting, [attempt for attempt in attempts if not attempt.left_out], states)
        if any(attempt.left_out for attempt in unfinished):
            _settle_together(setting, attempts, states)
    save_settled(unfinished)
    Round.objects.filter(pk=round_.pk).update(closed_at=timezone.now())
    if room.paused_at:
        set_clock(room, running=True)
    announce_change(room_id)


def _settle_vote(setting: Setting, attempt: Attempt, state: State) -> None:
    """The room races nobody, so it is scored on the letters that it reached."""
    settle(attempt, setting, state, [turn.cost_bits for turn in state.turns])
    attempt.score, attempt.charged_symbols = score(state.turns) or 0, 0


def _settle_together(setting: Setting, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
    paid = [
        attempt.costs if attempt.closed_at else setting.game.paid_on_stopping(states[attempt.pk])
        for attempt in attempts
    ]
    for attempt, costs in zip(attempts, charge_unreached(paid, setting.floor_bits), strict=True):
        if not attempt.closed_at:
            settle(attempt, setting, states[attempt.pk], costs)
