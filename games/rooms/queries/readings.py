"""Reading rooms again and again: one statement for all, and more only for one whose round has changed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from games.models import Room
from games.rooms.queries.room_view import RoomView, view_of
from games.rooms.queries.standings import SEATS_SQL, standings_from


class Reading(NamedTuple):
    view: RoomView
    row_version: str  # Of the room's own row.
    setting: str  # Differs once the round, its ballot or the plan has changed.
    seats_hash: int


# A row's `xmin` is the transaction that last wrote it, so no writer has to remember to mark a change.
_ROOMS = f"""
SELECT room.*, room.xmin::text AS row_version, {SEATS_SQL} AS seats_json, json_build_array(
    round.id, round.xmin::text, room.competition_id,
    (SELECT array_agg(xmin::text ORDER BY id) FROM games_stage WHERE competition_id = room.competition_id),
    (SELECT array_agg(xmin::text ORDER BY id) FROM games_plannedscene WHERE plan_id = room.competition_id),
    (
        SELECT array_agg(crowd.xmin::text || ' ' || (
            SELECT coalesce(sum(vote.xmin::text::bigint), 0) FROM games_vote vote
            WHERE vote.round_id = round.id AND vote.position >= crowd.position - 1
        ))
        FROM games_seat seat JOIN games_attempt crowd ON crowd.seat_id = seat.id
        WHERE seat.room_id = room.id AND seat.is_crowd AND crowd.round_id = round.id
    )
)::text AS setting
FROM games_room room LEFT JOIN LATERAL (
    SELECT id, number, xmin FROM games_round WHERE room_id = room.id ORDER BY number DESC LIMIT 1
) round ON true
WHERE room.id = ANY(%s)
"""


def read_rooms(wanted: Sequence[tuple[int, Reading | None]]) -> list[Reading]:
    """Each room's id comes with its last reading, if it has one."""
    rooms = {room.pk: room for room in Room.objects.raw(_ROOMS, [[room_id for room_id, _ in wanted]])}
    if any(room_id not in rooms for room_id, _ in wanted):
        raise Room.DoesNotExist
    return [_reading(rooms[room_id], last) for room_id, last in wanted]


def _reading(room: Any, last: Reading | None) -> Reading:
    seats_json = vars(room).pop("seats_json")  # Too long to keep.
    # With the version, since `view_of` reads a moment later and may see a change that is then undone.
    seats_hash = hash((seats_json, room.version))
    if last is None or last.setting != room.setting:
        view = view_of(room.pk)
    elif last.seats_hash == seats_hash:
        view = replace(last.view, room=room)
    elif room.is_final or (last.view.round and last.view.round.closed_at):
        view = view_of(room.pk)  # Its teams' names, or its winner, go by the seats.
    else:
        seats = standings_from(seats_json, last.view.puzzle if last.view.format.ranks_players else None)
        view = replace(last.view, room=room, seats=seats)
    return Reading(view, room.row_version, room.setting, seats_hash)
