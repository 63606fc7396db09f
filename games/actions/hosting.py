"""What the host of a lesson can do from the console."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.actions.announce import changing
from games.actions.closing_rooms import close_room_round
from games.actions.locks import lock_all, locked
from games.actions.plans import ready_to_play
from games.actions.refusals import RefusedError
from games.actions.room_clock import set_clock
from games.actions.rooms import create_room, start_round
from games.actions.seating import rename_seat
from games.formats import FORMATS
from games.models import Attempt, Competition, Room, Round, Seat, Stage
from games.queries.rooms import current_round
from guessgame.accounts.tokens import new_room_code
from guessgame.core.rules.registry import MODES
from guessgame.core.text.names import generated_name, name_key

SIMULATED_PUPILS = 20
MOST_EXTRA_MINUTES = 60


@transaction.atomic
def open_lesson(competition: Competition, rehearsal: bool) -> Room:
    """A lesson that has not ended is resumed. A rehearsal starts afresh, and the last one is thrown away."""
    locked(Competition, competition.pk)
    if not rehearsal:
        running = competition.rooms.filter(kind=Room.Kind.LESSON, ended_at=None).first()
        return running or create_room(
            kind=Room.Kind.LESSON, competition=competition, host=competition.teacher
        )
    rehearsals = lock_all(competition.rooms.filter(kind=Room.Kind.REHEARSAL))
    lock_all(Attempt.objects.filter(round__room__in=rehearsals))
    Room.objects.filter(pk__in=rehearsals).delete()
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
def start_stage(room: Room, stage: Stage, after_round: int | None = None) -> None:
    """Starting a stage again goes on to its next step, if it has one."""
    locked(Competition, stage.competition_id)
    locked(Room, room.pk)
    stage, last = ready_to_play(stage), current_round(room.pk)
    if last and last.stage_id == stage.pk and (step := FORMATS[last.format].next_step):
        played: Round | Stage = last
        format_, guess_cap = str(step), None
    else:
        played, format_, guess_cap = stage, stage.format, stage.guess_cap
    start_round(
        room,
        MODES[played.mode],
        played.length,
        stage.time_limit,
        played.passage,
        after_round,
        stage=stage,
        format=format_,
        guess_cap=guess_cap,
    )


def set_switches(room: Room, **switches: bool) -> None:
    with changing(room.pk):
        Room.objects.filter(pk=room.pk).update(**switches)


def set_paused(room: Room, paused: bool, round_number: int | None = None) -> None:
    """Only a round in play can be paused, and its end lifts the pause."""
    with changing(room.pk) as room:
        if _open_round(room, round_number):
            set_clock(room, running=not paused)


def add_time(room: Room, minutes_in_all: int, round_number: int | None = None) -> None:
    """Everyone gets the whole of it, even if their time had run out."""
    _check_minutes(minutes_in_all)
    with changing(room.pk) as room:
        round_ = _open_round(room, round_number)
        if round_ is None:
            raise RefusedError("That round had just ended, so no time was added.")
        if round_.deadline is None:
            raise RefusedError("This round has no time limit.")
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
        if round_ := current_round(room.pk):
            close_room_round(room.pk, round_.number)
        Room.objects.filter(pk=room.pk, ended_at=None).update(ended_at=timezone.now())


def _check_minutes(minutes: int) -> None:
    if minutes > MOST_EXTRA_MINUTES:
        raise RefusedError(f"At most {MOST_EXTRA_MINUTES} minutes can be added.")


def _open_round(room: Room, number: int | None) -> Round | None:
    """A command that names its round does nothing to a later one."""
    round_ = current_round(room.pk)
    return round_ if round_ and not round_.closed_at and number in (None, round_.number) else None
