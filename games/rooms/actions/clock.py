"""Stopping and starting a room's clock, which `Room.time_at` reads. Rounds and ballots all go by it."""

from datetime import timedelta

from django.utils import timezone

from games.models import Room

_CLOCK_FIELDS = ("stopped_for", "paused_at", "watched_at")
_BETWEEN_WINDINGS = timedelta(seconds=1)


def set_clock(room: Room, running: bool, *also_save: str) -> None:
    """It goes on, or stands, from what it now reads. The room must be locked."""
    now = timezone.now()
    room.stopped_for = now - room.time_at(now)
    room.paused_at, room.watched_at = None if running else now, now
    room.save(update_fields=[*_CLOCK_FIELDS, *also_save])


def needs_winding(room: Room) -> bool:
    return not room.paused_at and (
        room.watched_at is None or timezone.now() - room.watched_at > _BETWEEN_WINDINGS
    )
