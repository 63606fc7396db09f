"""What happens in a room by itself, whenever it is looked at. Any number of processes may try."""

from games.actions.closing_rooms import close_room_round
from games.actions.rehearsing import advance_simulated_pupils
from games.actions.voting import close_ballot
from games.models import Room
from games.queries.rooms import RoomView, view_of


def advance_room(room_id: int) -> RoomView:
    """Move simulated pupils, close a ballot or a round that is due, and give the room as it then is."""
    view = view_of(room_id)
    if view.room.kind == Room.Kind.REHEARSAL:
        advance_simulated_pupils(view)
    if view.round and view.ballot and view.ballot_is_due:
        close_ballot(view.round.pk, view.ballot.state.position)
        view = view_of(room_id)
    if view.round and view.is_due_to_close:
        close_room_round(room_id, view.round.number)
        view = view_of(room_id)
    return view
