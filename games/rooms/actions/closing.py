"""Closing a room's round."""

from django.db import transaction
from django.utils import timezone

from games.models import Room, Round
from games.play.actions.closing import save_settled
from games.play.queries.attempts import states_of
from games.rooms.actions.announce import announce_change
from games.rooms.actions.clock import set_clock
from games.rooms.formats.registry import FORMATS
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
    FORMATS[round_.format].settle(round_, attempts, states)
    save_settled(unfinished)
    Round.objects.filter(pk=round_.pk).update(closed_at=timezone.now())
    if room.paused_at:
        set_clock(room, running=True)
    announce_change(room_id)
