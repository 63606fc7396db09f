"""What happens in a room by itself, whenever it is looked at. Any number of processes may try."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from corpora.starter.ngrams import NgramsMissingError
from games.models import Room
from games.rooms.actions.clock import Sightings, note_sightings
from games.rooms.actions.rehearsing import advance_simulated_pupils
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.voting import close_ballot
from games.rooms.queries.room_view import Phase, RoomView, view_of
from games.shared.locks import locked

_BETWEEN_WINDINGS = timedelta(seconds=1)
_BETWEEN_RECORDS = timedelta(seconds=1.5)


def advance_room(room_id: int, sightings: Sightings) -> RoomView:
    """Move simulated pupils, close a ballot or a round that is due, and give the room as it then is."""
    view = view_of(room_id)
    room = _attend(view, sightings)
    # A newer version would claim more than the rest of the view shows.
    view = replace(view, room=room) if room.version == view.room.version else view_of(room_id)
    if view.room.is_simulated:
        # In a scripted round they wait while a new server counts its n-grams.
        with suppress(NgramsMissingError):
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


def _attend(view: RoomView, sightings: Sightings) -> Room:
    """Keep the clock going, and note who is there. Gives the room as it then is."""
    room, sightings = view.room, _that_matter(view, sightings)
    is_timed = view.phase is Phase.PLAYING and bool(view.ballot or (view.round and view.round.deadline))
    if not (_is_news(room, sightings) or (_needs_winding(room) and (is_timed or view.room.is_among_friends))):
        return room
    with transaction.atomic():
        room = locked(Room, room.pk)
        note_sightings(room, sightings)
    return room


def _that_matter(view: RoomView, sightings: Sightings) -> Sightings:
    """Everyone in a vote. Among friends the host and one who could stand in, so that a hall writes little."""
    if view.ballot and view.phase is Phase.PLAYING:
        return sightings
    if not view.room.is_among_friends:
        return {}
    showing = {seat_id for seat_id, is_showing in sightings.items() if is_showing}
    hosts = showing & {view.hosts_seat_id}
    return dict.fromkeys([*hosts, *sorted(showing - hosts)[:1]], True)


def _needs_winding(room: Room) -> bool:
    is_run_down = room.watched_at is None or timezone.now() - room.watched_at > _BETWEEN_WINDINGS
    return is_run_down and not room.paused_at


def _is_news(room: Room, sightings: Sightings) -> bool:
    just_seen = room.seen_within(_BETWEEN_RECORDS)
    return any(
        seat_id not in just_seen if is_showing else str(seat_id) in room.seen
        for seat_id, is_showing in sightings.items()
    )
