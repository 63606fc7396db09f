"""What happens in a room by itself, whenever it is looked at. Any number of processes may try."""

from dataclasses import replace

from django.db import transaction

from games.models import Room
from games.rooms.actions.attending import Sightings, attend
from games.rooms.actions.closing import close_room_round
from games.rooms.actions.rehearsing import advance_simulated_pupils
from games.rooms.actions.voting import close_ballot
from games.rooms.queries.room_view import RoomView, view_of
from games.shared.locks import locked


def advance_room(room_id: int, sightings: Sightings) -> RoomView:
    """Move simulated pupils, close a ballot or a round that is due, and give the room as it then is."""
    view = view_of(room_id)
    room = attend(view, sightings)
    # A newer version would claim more than the rest of the view shows.
    view = replace(view, room=room) if room.version == view.room.version else view_of(room_id)
    if view.room.is_simulated:
        advance_simulated_pupils(view)
    for _ in range(2):  # The last ballot, and then its round.
        if view.ballot_is_due or view.is_due_to_close:
            _close_what_is_due(room_id)
            view = view_of(room_id)
    return view


@transaction.atomic
def _close_what_is_due(room_id: int) -> None:
    """Judged again under the lock, since the host may have just paused or added time."""
    locked(Room, room_id)
    view = view_of(room_id)
    if view.round and view.ballot and view.ballot_is_due:
        close_ballot(view.round.pk, view.ballot.state.position)
    elif view.round and view.is_due_to_close:
        close_room_round(room_id, view.round.number)
