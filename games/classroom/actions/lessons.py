"""Running a plan as a lesson."""

from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.accounts.nicknames import generated_animal
from games.classroom.actions.plans import ready_to_play
from games.models import Attempt, Plan, PlannedRound, Room, Round, Seat
from games.rooms.actions.rooms import create_room, start_round
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.rooms import current_round
from games.rules.registry import MODES
from games.shared.locks import lock_all, locked

SIMULATED_PUPILS = 20


@transaction.atomic
def open_lesson(plan: Plan, rehearsal: bool, host: Player | None = None) -> Room:
    """A lesson that has not ended is resumed. A rehearsal starts afresh, and the last one is thrown away."""
    locked(Plan, plan.pk)
    host = host or plan.teacher
    if not rehearsal:
        running = plan.rooms.being_taught().first()
        return running or create_room(kind=Room.Kind.LESSON, plan=plan, host=host)
    rehearsals = lock_all(plan.rooms.filter(kind__in=Room.SIMULATED))
    lock_all(Attempt.objects.filter(round__room__in=rehearsals))
    Room.objects.filter(pk__in=rehearsals).delete()
    room = create_room(kind=Room.Kind.REHEARSAL, plan=plan, host=host)
    chance = Random(room.pk)
    names = {_simulated_name(generated_animal(chance), number) for number in range(1, SIMULATED_PUPILS + 1)}
    Seat.objects.bulk_create(
        Seat(room=room, name=name, name_key=name_key(name), is_simulated=True) for name in names
    )
    return room


def _simulated_name(animal: str, number: int) -> str:
    # Translators: a simulated pupil's name. The animal has any gender. Add 10 characters at most.
    name = _("Simulated {animal} {number}")
    spare = MAX_NAME_LENGTH - len(name.format(animal="", number=number))
    return name.format(animal=animal[:spare], number=number)


@transaction.atomic
def start_stage(room: Room, stage: PlannedRound, after_round: int | None = None) -> None:
    """Starting a stage again goes on to its next step, if it has one."""
    locked(Plan, stage.plan_id)
    locked(Room, room.pk)
    stage, last = ready_to_play(stage), current_round(room.pk)
    if last and last.stage_id == stage.pk and (step := FORMATS[last.format].next_step):
        played: Round | PlannedRound = last
        format_, guess_cap = step.key, None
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
