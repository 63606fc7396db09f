"""Stopping and starting a room's clock, which `Room.time_at` reads. Rounds and ballots all go by it."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import timedelta

from django.db import connection
from django.utils import timezone
from pydantic_core import to_json

from games.models import Room
from games.rooms.queries.readings import Reading

# By seat: whether its page is showing. A seat that has not been heard from is not in it.
Sightings = Mapping[int, bool]


# It waits for no lock, and writes only to a row that is as it was read.
_SAVE = """
WITH wound AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS wound(
        id bigint, row_version text,
        stopped_us bigint, paused_at timestamptz, watched_at timestamptz, seen jsonb
    )
), unchanged AS (
    SELECT room.id FROM games_room room JOIN wound USING (id)
    WHERE room.id = ANY(ARRAY(SELECT id FROM wound)) AND room.xmin::text = row_version
    FOR NO KEY UPDATE OF room SKIP LOCKED
)
UPDATE games_room room SET stopped_for = stopped_us * interval '1 microsecond',
    paused_at = wound.paused_at, watched_at = wound.watched_at, seen = wound.seen
FROM wound WHERE room.id = wound.id AND room.id = ANY(ARRAY(SELECT id FROM unchanged)) RETURNING room.id
"""
_CLOCK_FIELDS = ("stopped_for", "paused_at", "watched_at", "seen")


def set_clock(room: Room, running: bool) -> None:
    """It goes on, or stands, from what it now reads. The room must be locked."""
    _wind(room, running, {})
    room.save(update_fields=_CLOCK_FIELDS)


def note_sightings(room: Room, sightings: Sightings) -> None:
    """They are kept in the room, so every process agrees. It must be locked."""
    _wind(room, room.paused_at is None, sightings)
    room.save(update_fields=_CLOCK_FIELDS)


def note_sightings_in_rooms(sighted: Sequence[tuple[Reading, Sightings]]) -> dict[int, Room]:
    """The same for many, in one statement. Gives them as they now are, but for any that someone else had."""
    rooms, rows = {}, []
    for reading, sightings in sighted:
        room = rooms[reading.view.room.pk] = copy(reading.view.room)
        _wind(room, room.paused_at is None, sightings)
        rows.append(
            {
                "id": room.pk,
                "row_version": reading.row_version,
                "stopped_us": room.stopped_for // timedelta(microseconds=1),
                "paused_at": room.paused_at,
                "watched_at": room.watched_at,
                "seen": room.seen,
            }
        )
    if not rows:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, [to_json(rows).decode()])
        return {room_id: rooms[room_id] for (room_id,) in cursor.fetchall()}


def _wind(room: Room, running: bool, sightings: Sightings) -> None:
    now = timezone.now()
    time = room.time_at(now)
    room.stopped_for = now - time
    room.paused_at, room.watched_at = None if running else now, now
    room.seen = dict(room.seen)
    for seat_id, is_showing in sightings.items():
        if is_showing:
            room.seen[str(seat_id)] = time.timestamp()
        else:
            room.seen.pop(str(seat_id), None)
