"""Stopping and starting a room's clock, which `Room.time_at` reads. Rounds and ballots all go by it."""

from collections.abc import Mapping

from django.utils import timezone

from games.models import Room

# By seat: whether its page is showing. A seat that has not been heard from is not in it.
Sightings = Mapping[int, bool]


def set_clock(room: Room, running: bool, *also_save: str) -> None:
    """It goes on, or stands, from what it now reads. The room must be locked."""
    now = timezone.now()
    room.stopped_for = now - room.time_at(now)
    room.paused_at, room.watched_at = None if running else now, now
    room.save(update_fields=["stopped_for", "paused_at", "watched_at", *also_save])


def note_sightings(room: Room, sightings: Sightings) -> None:
    """They are kept in the room, so every process agrees. It must be locked."""
    moment = room.time.timestamp()
    for seat_id, is_showing in sightings.items():
        if is_showing:
            room.seen[str(seat_id)] = moment
        else:
            room.seen.pop(str(seat_id), None)
    set_clock(room, room.paused_at is None, "seen")
