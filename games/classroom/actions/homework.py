"""Homework: a room whose rounds are all open at once, and which each pupil plays alone."""

from datetime import datetime
from typing import Any

from django.db import transaction

from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.models import Passage
from games.accounts.enrolling import REMOVED_FROM_CLASS, enrol, removed_among
from games.accounts.models import Player
from games.classroom.actions.plans import draw_passage, replace_withdrawn_passages
from games.classroom.actions.pupils import bring_homework_to
from games.classroom.queries.classes import seats_of_child
from games.classroom.queries.homework import homework_in, is_expected, is_overdue, own_progress
from games.classroom.queries.plans import fresh_passage, previews_of
from games.models import Attempt, Plan, PlannedRound, Room, Round, Seat
from games.play.actions.starting import create_round, deal_in
from games.rooms.actions.rooms import create_room
from games.rooms.actions.seating import MAX_SEATS, rename_seat
from games.rooms.queries.pupils import nickname_of
from games.rules.registry import MODES
from games.shared.locks import locked

TOO_LATE = translatable("The deadline for this homework has passed.")


@transaction.atomic
def set_homework(plan: Plan, deadline: datetime, as_previewed: bool) -> Room:
    """A passage that the class has seen is replaced, whatever is asked."""
    replace_withdrawn_passages(plan)
    room = create_room(kind=Room.Kind.HOMEWORK, plan=plan, host=plan.teacher)
    for preview in previews_of(plan):
        stage = preview.stage
        stays = as_previewed or fresh_passage(stage) is None
        passage = preview.passage if stays and not preview.is_seen else draw_passage(stage)
        _set_round(room, stage, passage, stage.number, deadline)
    return room


@transaction.atomic
def swap_set_passage(room: Room, number: int, unwanted: int | None) -> None:
    locked(Room, room.pk)
    old = room.rounds.get(number=number)
    if unwanted not in (None, old.passage_id):
        return
    if old.attempts.exists():
        raise Refusal("Someone has opened that round, so its passage stays.")
    if old.stage is None:
        raise Refusal("That round is no longer in the plan, so its passage stays.")
    # The plan may have been edited since: the homework keeps the rules that it was set with.
    stage = old.stage
    stage.mode, stage.length, stage.guess_cap = old.mode, old.length, old.guess_cap
    passage = draw_passage(stage)
    # What a round plays is cached by its id, so it is replaced rather than changed.
    old.delete()
    _set_round(room, stage, passage, number, old.deadline)


def admit_newcomers(room: Room, admitted: bool) -> None:
    Room.objects.filter(pk=room.pk).update(locked=not admitted)


@transaction.atomic
def delete_homework(room: Room) -> None:
    locked(Room, room.pk)
    room.delete()


@transaction.atomic
def take_up(room: Room, player: Player, name: str = "") -> Seat:
    """Seat a player. In a class, the name that they give is their label, which classmates never see."""
    is_locked = locked(Room, room.pk).locked
    school_class = room.plan and room.plan.school_class
    if room.plan and player.pk in room.plan.teacher_ids:
        raise Refusal("This is your own homework. To try it as a pupil would, rehearse its plan.")
    if school_class and removed_among(school_class.pk, [player.pk]):
        raise Refusal(REMOVED_FROM_CLASS)
    if seat := room.seats.filter(player=player).first():
        return seat
    if homework_in(room).is_overdue:
        raise Refusal(TOO_LATE)
    if is_locked and not is_expected(room, player.pk):
        raise Refusal("This homework is closed to newcomers. Ask your teacher.")
    if room.seats.count() >= MAX_SEATS:
        raise Refusal("This homework is full: it has {most} players.", most=MAX_SEATS)
    seat = Seat(room=room, player=player, pupil=enrol(school_class, player, name) if school_class else None)
    nickname = nickname_of(seat.pupil) if seat.pupil else name or player.name
    rename_seat(seat, nickname)
    if seat.name != nickname and seats_of_child(room, player.pk).filter(name=nickname).exists():
        seat.name = nickname  # Their namesake is their own seat on another device.
        seat.save(update_fields=["name"])
    return seat


@transaction.atomic
def start_or_resume_task(room: Room, player: Player, number: int) -> Attempt:
    seat = take_up(room, player)
    bring_homework_to(player, room)
    task = own_progress(homework_in(room), player.pk).tasks[number - 1]
    if task.attempt:
        return task.attempt
    if is_overdue(task.round):
        raise Refusal(TOO_LATE)
    deal_in(task.round, [seat])
    return task.round.attempts.get(seat=seat)


def _set_round(
    room: Room, stage: PlannedRound, passage: Passage | None, number: int, deadline: datetime | None
) -> Round:
    fields: dict[str, Any] = {"room": room, "stage": stage, "number": number, "deadline": deadline}
    return create_round(passage, MODES[stage.mode], stage.length, guess_cap=stage.guess_cap, **fields)
