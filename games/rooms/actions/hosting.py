"""What a host can do to a room and its seats. Nothing that anyone played is lost."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.tokens import new_room_code
from games.models import Attempt, Room, Seat
from games.rooms.actions.announce import changing
from games.rooms.actions.clock import set_clock
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.seating import deal_in_late, rename_seat
from games.rooms.queries.debrief_steps import debrief_steps
from games.rooms.queries.rooms import current_round, round_in_play
from games.rooms.queries.seats import held_seats, players_seats, removed_seats
from games.shared.locks import lock_all, locked

MOST_EXTRA_MINUTES = 60


def set_switches(room: Room, **switches: bool) -> None:
    with changing(room.pk):
        Room.objects.filter(pk=room.pk).update(**switches)


def set_page_language(lessons: QuerySet[Room], language: str) -> None:
    """Their open pages draw themselves afresh. One that has ended stays as it was."""
    for room_id in lessons.filter(ended_at=None).exclude(page_language=language).values_list("pk", flat=True):
        with changing(room_id):
            Room.objects.filter(pk=room_id).update(page_language=language)


def show(room: Room, after_round: int, scene: str = "", debrief_step: int = 0, podium: bool = False) -> None:
    """Between rounds: a scene, or else the podium, a step of the debrief or, before any round, the lobby."""
    with changing(room.pk) as room:
        last = current_round(room.pk)
        if room.ended_at or (last and not last.closed_at) or after_round != (last.number if last else 0):
            return
        last_step = len(debrief_steps(last)) - 1 if last else 0
        Room.objects.filter(pk=room.pk).update(
            scene=scene, debrief_step=min(debrief_step, last_step), shows_podium=podium
        )


def set_paused(room: Room, paused: bool, round_number: int | None = None) -> None:
    """Only a round in play can be paused, and its end lifts the pause."""
    with changing(room.pk) as room:
        if round_in_play(room.pk, round_number):
            set_clock(room, running=not paused)


def add_time(room: Room, minutes_in_all: int, round_number: int | None = None) -> None:
    """Everyone gets the whole of it, even if their time had run out."""
    _check_minutes(minutes_in_all)
    with changing(room.pk) as room:
        round_ = round_in_play(room.pk, round_number)
        if round_ is None:
            raise Refusal("That round had just ended, so no time was added.")
        if round_.deadline is None:
            raise Refusal("This round has no time limit.")
        if (more := minutes_in_all - round_.added_minutes) > 0:
            round_.deadline = max(round_.deadline, room.time) + timedelta(minutes=more)
            round_.added_minutes = minutes_in_all
            round_.save(update_fields=["deadline", "added_minutes"])


def set_extra_time(seat: Seat, minutes: int) -> None:
    """For this round and every later one. Nobody else is told."""
    _check_minutes(minutes)
    with changing(seat.room_id):
        Seat.objects.filter(pk=seat.pk).update(extra_seconds=60 * minutes)


@transaction.atomic
def rename(seat: Seat, name: str) -> None:
    locked(Room, seat.room_id)
    seat.refresh_from_db()
    rename_seat(seat, name)


def change_code(room: Room, old_code: str | None = None) -> None:
    with changing(room.pk) as room:
        if old_code in (None, room.code):
            room.former_codes.append(room.code)
            while Room.objects.filter(code=room.code).exists():
                room.code = new_room_code()
            room.save(update_fields=["code", "former_codes"])


def end_lesson(room: Room) -> None:
    """At any moment. A round in play is closed, and everything is kept."""
    with changing(room.pk):
        if round_ := round_in_play(room.pk):
            close_room_round(room.pk, round_.number)
        Room.objects.filter(pk=room.pk, ended_at=None).update(ended_at=timezone.now(), scene="")


def _check_minutes(minutes: int) -> None:
    if minutes > MOST_EXTRA_MINUTES:
        raise Refusal("At most {most} minutes can be added.", most=MOST_EXTRA_MINUTES)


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
