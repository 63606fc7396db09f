"""The host taking players out of a room, and letting them back. Nothing that they played is lost."""

from collections.abc import Sequence

from corpora.errors import Refusal
from games.models import Attempt, Room
from games.rooms.actions.announce import changing
from games.rooms.actions.seating import deal_in_late
from games.rooms.queries.seats import held_seats, players_seats, removed_seats
from games.shared.locks import lock_all


def remove_seats(room: Room, seat_ids: Sequence[int]) -> None:
    """The round in play goes on without them. In finished rounds they still count, unseen."""
    with changing(room.pk) as room:
        if room.ended_at:
            raise Refusal("The lesson has ended, so its record stays as it is.")
        players_seats(room.pk).filter(pk__in=seat_ids).update(removed=True, move_code=None)
        _leave_out_of_open_round(room, seat_ids, True)


def restore_seats(room: Room, seat_ids: Sequence[int]) -> None:
    """A round that ended while they were out keeps its places as they were given."""
    with changing(room.pk):
        restored = list(removed_seats(room.pk).filter(pk__in=seat_ids).values_list("pk", flat=True))
        room.seats.filter(pk__in=restored).update(removed=False)
        _leave_out_of_open_round(room, restored, False)
        deal_in_late(room, list(held_seats(room.pk).filter(pk__in=restored)))


def _leave_out_of_open_round(room: Room, seat_ids: Sequence[int], left_out: bool) -> None:
    attempts = Attempt.objects.filter(
        seat__in=seat_ids, seat__is_crowd=False, round__room=room, round__closed_at=None
    )
    Attempt.objects.filter(pk__in=lock_all(attempts)).update(left_out=left_out)
