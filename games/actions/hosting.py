"""What the host of a lesson can do from the console."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.actions.announce import announce_change
from games.actions.closing_rooms import close_room_round
from games.actions.locks import locked
from games.actions.plans import ready_to_play
from games.actions.refusals import RefusedError
from games.actions.rooms import create_room, start_round
from games.actions.seating import rename_seat
from games.formats import FORMATS
from games.models import Attempt, Competition, Room, Round, Seat, Stage, Vote
from games.queries.rooms import current_round
from guessgame.accounts.enrolling import unenrol
from guessgame.accounts.models import Pupil
from guessgame.accounts.tokens import new_room_code
from guessgame.core.rules.registry import MODES
from guessgame.core.text.names import generated_name, name_key

SIMULATED_PUPILS = 20
EXTRA_TIME = timedelta(minutes=1)


@transaction.atomic
def open_lesson(competition: Competition, rehearsal: bool) -> Room:
    """A lesson that has not ended is resumed. A rehearsal starts afresh, and the last one is thrown away."""
    locked(Competition, competition.pk)
    if not rehearsal:
        running = competition.rooms.filter(kind=Room.Kind.LESSON, ended_at=None).first()
        return running or create_room(
            kind=Room.Kind.LESSON, competition=competition, host=competition.teacher
        )
    competition.rooms.filter(kind=Room.Kind.REHEARSAL).delete()
    room = create_room(kind=Room.Kind.REHEARSAL, competition=competition, host=competition.teacher)
    chance = Random(room.pk)
    names = {
        f"Simulated {generated_name(chance).split()[1]} {number}" for number in range(1, SIMULATED_PUPILS + 1)
    }
    Seat.objects.bulk_create(
        Seat(room=room, name=name, name_key=name_key(name), is_simulated=True) for name in names
    )
    return room


@transaction.atomic
def start_stage(room: Room, stage: Stage) -> None:
    """Starting a stage again goes on to its next step, if it has one."""
    stage = ready_to_play(stage)
    locked(Room, room.pk)
    last = current_round(room.pk)
    if last and last.stage_id == stage.pk and (step := FORMATS[last.format].next_step):
        start_round(
            room, MODES[last.mode], last.length, stage.time_limit, last.passage, stage=stage, format=step
        )
        return
    start_round(
        room,
        MODES[stage.mode],
        stage.length,
        stage.time_limit,
        stage.passage,
        stage=stage,
        format=stage.format,
        guess_cap=stage.guess_cap,
    )


@transaction.atomic
def set_switches(room: Room, **switches: bool) -> None:
    Room.objects.filter(pk=room.pk).update(**switches)
    announce_change(room.pk)


@transaction.atomic
def set_paused(room: Room, paused: bool) -> None:
    """The clock stops with the room. Only a round in play can be paused, and its end lifts the pause."""
    room, now = locked(Room, room.pk), timezone.now()
    if paused == bool(room.paused_at) or not _open_round(room).exists():
        return
    if room.paused_at:
        _open_round(room).update(deadline=F("deadline") + (now - room.paused_at))
    Room.objects.filter(pk=room.pk).update(paused_at=now if paused else None)
    announce_change(room.pk)


@transaction.atomic
def add_time(room: Room) -> None:
    if not _open_round(room).exclude(deadline=None).update(deadline=F("deadline") + EXTRA_TIME):
        raise RefusedError("No round with a time limit is being played.")
    announce_change(room.pk)


@transaction.atomic
def add_time_for(seat: Seat) -> None:
    """For this round and every later one. Nobody else is told."""
    Seat.objects.filter(pk=seat.pk).update(extra_seconds=F("extra_seconds") + EXTRA_TIME.seconds)
    announce_change(seat.room_id)


@transaction.atomic
def rename(seat: Seat, name: str) -> None:
    locked(Room, seat.room_id)
    seat.refresh_from_db()
    rename_seat(seat, name)


@transaction.atomic
def remove_seats(room: Room, seat_ids: Sequence[int]) -> None:
    locked(Room, room.pk)
    seats = list(room.seats.filter(pk__in=seat_ids, is_crowd=False).select_related("pupil__player"))
    room.seats.filter(pk__in=[seat.pk for seat in seats]).update(removed=True, move_code=None)
    Attempt.objects.filter(seat__in=seats, round__closed_at=None).delete()
    Vote.objects.filter(seat__in=seats).delete()
    # Someone whom the teacher never listed, and who came only to this, was never in the class.
    for seat in seats:
        if (pupil := seat.pupil) and not _is_listed(pupil) and not pupil.seats.filter(removed=False).exists():
            pupil.seats.update(pupil=None)
            unenrol(pupil)
    announce_change(room.pk)


@transaction.atomic
def change_code(room: Room) -> None:
    room = locked(Room, room.pk)
    room.former_codes.append(room.code)
    while Room.objects.filter(code=room.code).exists():
        room.code = new_room_code()
    room.save(update_fields=["code", "former_codes"])
    announce_change(room.pk)


@transaction.atomic
def end_lesson(room: Room) -> None:
    """At any moment. A round in play is closed, and everything is kept."""
    locked(Room, room.pk)
    if round_ := current_round(room.pk):
        close_room_round(room.pk, round_.number)
    Room.objects.filter(pk=room.pk, ended_at=None).update(ended_at=timezone.now())
    announce_change(room.pk)


def _is_listed(pupil: Pupil) -> bool:
    """A guest may have given their own label, at the door."""
    return bool(pupil.card_code or (pupil.label and not pupil.player.is_guest))


def _open_round(room: Room) -> QuerySet[Round]:
    return Round.objects.filter(room=room, closed_at=None)
