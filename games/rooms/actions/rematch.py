"""Another round like the last, in a room for friends."""

from games.models import Seat
from games.rooms.actions.announce import changing
from games.rooms.actions.rooms import start_round
from games.rooms.queries.rooms import current_round, settings_of
from games.rooms.queries.seats import held_seats


def ask_for_rematch(seat: Seat, after_round: int | None, has_controls: bool) -> None:
    """It starts for whoever has the controls, or once most have asked: no one friend can hurry the rest."""
    with changing(seat.room_id) as room:
        last = current_round(room.pk)
        if last is None or not last.closed_at or after_round not in (None, last.number):
            return
        seats = held_seats(room.pk)
        seats.filter(pk=seat.pk).update(wants_rematch_of=last.number)
        if has_controls or 2 * seats.filter(wants_rematch_of=last.number).count() > seats.count():
            start_round(room, after_round=last.number, **settings_of(last))
