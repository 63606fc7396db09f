"""Recording that a room is being watched, and by whom. It is kept in the room, so every process agrees."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction

from games.models import Room
from games.rooms.actions.clock import needs_winding, set_clock
from games.rooms.queries.room_view import Phase, RoomView
from games.shared.locks import locked

# By seat: whether its page is showing. A seat that has not been heard from is not in it.
Sightings = Mapping[int, bool]

_BETWEEN_RECORDS = timedelta(seconds=1.5)


def attend(view: RoomView, sightings: Sightings) -> Room:
    """Keep the clock going, and note who is there. Gives the room as it then is."""
    room, sightings = view.room, _that_matter(view, sightings)
    is_timed = view.phase is Phase.PLAYING and bool(view.ballot or (view.round and view.round.deadline))
    if not (_is_news(room, sightings) or (needs_winding(room) and (is_timed or view.room.is_among_friends))):
        return room
    with transaction.atomic():
        room = locked(Room, room.pk)
        note_sightings(room, sightings)
    return room


def note_sightings(room: Room, sightings: Sightings) -> None:
    """The room must be locked."""
    moment = room.time.timestamp()
    for seat_id, is_showing in sightings.items():
        if is_showing:
            room.seen[str(seat_id)] = moment
        else:
            room.seen.pop(str(seat_id), None)
    set_clock(room, room.paused_at is None, "seen")


def _that_matter(view: RoomView, sightings: Sightings) -> Sightings:
    """Everyone in a vote. Among friends the host and one who could stand in, so that a hall writes little."""
    if view.ballot and view.phase is Phase.PLAYING:
        return sightings
    if not view.room.is_among_friends:
        return {}
    showing = {seat_id for seat_id, is_showing in sightings.items() if is_showing}
    hosts = showing & {view.hosts_seat_id}
    return dict.fromkeys([*hosts, *sorted(showing - hosts)[:1]], True)


def _is_news(room: Room, sightings: Sightings) -> bool:
    just_seen = room.seen_within(_BETWEEN_RECORDS)
    return any(
        seat_id not in just_seen if is_showing else str(seat_id) in room.seen
        for seat_id, is_showing in sightings.items()
    )
