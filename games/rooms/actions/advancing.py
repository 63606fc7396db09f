"""What happens in a room by itself, whenever it is looked at. Any number of processes may try."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from corpora.starter.ngrams import NgramsMissingError
from games.models import Room
from games.rooms.actions.clock import Sightings, note_sightings_in_rooms
from games.rooms.actions.rehearsing import advance_simulated_pupils
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.voting import close_ballot
from games.rooms.queries.readings import Reading, read_rooms
from games.rooms.queries.room_view import Phase, RoomView, view_of
from games.shared.locks import locked

_BETWEEN_WINDINGS = timedelta(seconds=1)
_BETWEEN_RECORDS = timedelta(seconds=1.5)


class Look(NamedTuple):
    room_id: int
    sightings: Sightings
    last: Reading | None = None


class Attended(NamedTuple):
    reading: Reading
    is_noted: bool  # If not, someone else had the room's row, and the sightings must be brought again.

    @property
    def may_advance(self) -> bool:
        view = self.reading.view
        is_rehearsing = view.room.is_simulated and view.phase is Phase.PLAYING
        return self.is_noted and (is_rehearsing or _is_due(view))


def attend_rooms(looks: Sequence[Look]) -> list[Attended]:
    """Read them, keep their clocks going and note who is there. It waits for no lock."""
    readings = read_rooms([(look.room_id, look.last) for look in looks])
    to_note = {}
    for look, reading in zip(looks, readings, strict=True):
        sightings = _that_matter(reading.view, look.sightings)
        if _is_news(reading.view.room, sightings) or _needs_winding(reading.view):
            to_note[look.room_id] = reading, sightings
    noted = note_sightings_in_rooms(list(to_note.values()))
    return [
        Attended(reading._replace(view=replace(reading.view, room=noted[look.room_id])), is_noted=True)
        if look.room_id in noted
        else Attended(reading, is_noted=look.room_id not in to_note)
        for look, reading in zip(looks, readings, strict=True)
    ]


def advance(view: RoomView) -> RoomView:
    """Move simulated pupils, close a ballot or a round that is due, and give the room as it then is."""
    room_id = view.room.pk
    if view.room.is_simulated and not _is_due(view):  # Never both, or the room's lock would come second.
        # In a scripted round they wait while a new server counts its n-grams.
        with suppress(NgramsMissingError):
            advance_simulated_pupils(view)
    for _ in range(2):  # The last ballot, and then its round.
        if _is_due(view):
            _close_what_is_due(room_id)
            view = view_of(room_id)
    return view


def _is_due(view: RoomView) -> bool:
    return view.ballot_is_due or view.is_due_to_close


@transaction.atomic
def _close_what_is_due(room_id: int) -> None:
    """Judged again under the lock, since the host may have just paused or added time."""
    locked(Room, room_id)
    view = view_of(room_id)
    if view.round and view.ballot and view.ballot_is_due:
        close_ballot(view.round.pk, view.ballot.state.position)
    elif view.round and view.is_due_to_close:
        close_room_round(room_id, view.round.number)


def _that_matter(view: RoomView, sightings: Sightings) -> Sightings:
    """Everyone in a vote. Among friends the host and one who could stand in, so that a hall writes little."""
    if view.ballot and view.phase is Phase.PLAYING:
        return sightings
    if not view.room.is_among_friends:
        return {}
    showing = {seat_id for seat_id, is_showing in sightings.items() if is_showing}
    hosts = showing & {view.hosts_seat_id}
    return dict.fromkeys([*hosts, *sorted(showing - hosts)[:1]], True)


def _needs_winding(view: RoomView) -> bool:
    room = view.room
    is_timed = view.phase is Phase.PLAYING and bool(view.ballot or (view.round and view.round.deadline))
    is_run_down = room.watched_at is None or timezone.now() - room.watched_at > _BETWEEN_WINDINGS
    return is_run_down and not room.paused_at and (is_timed or room.is_among_friends)


def _is_news(room: Room, sightings: Sightings) -> bool:
    if not sightings:
        return False
    just_seen = room.seen_within(_BETWEEN_RECORDS)
    return any(
        seat_id not in just_seen if is_showing else str(seat_id) in room.seen
        for seat_id, is_showing in sightings.items()
    )
