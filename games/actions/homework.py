"""Homework: a room whose rounds are all open at once, and which each pupil plays alone."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from corpora.models import Passage
from games.actions.closing_rooms import close_room_round
from games.actions.locks import locked
from games.actions.plans import draw_passage, replace_withdrawn_passages
from games.actions.refusals import RefusedError
from games.actions.rooms import create_room
from games.actions.seating import MAX_SEATS, rename_seat
from games.actions.starting import create_round, deal_in
from games.models import Attempt, Competition, Room, Round, Seat, Stage
from games.queries.classes import nickname_of
from games.queries.homework import homework_in, is_expected, is_overdue
from games.queries.plans import fresh_passage, previews_of
from guessgame.accounts.enrolling import enrol
from guessgame.accounts.models import Player
from guessgame.core.rules.registry import MODES

TOO_LATE = "The deadline for this homework has passed."


@transaction.atomic
def set_homework(competition: Competition, deadline: datetime, as_previewed: bool) -> Room:
    """A passage that the class has seen is replaced, whatever is asked."""
    replace_withdrawn_passages(competition)
    # That locked the competition, so a double tap finds the first tap's room.
    if room := competition.rooms.filter(kind=Room.Kind.HOMEWORK, rounds__deadline=deadline).first():
        return room
    room = create_room(kind=Room.Kind.HOMEWORK, competition=competition, host=competition.teacher)
    for preview in previews_of(competition):
        stage = preview.stage
        stays = as_previewed or fresh_passage(stage) is None
        passage = preview.passage if stays and not preview.is_seen else draw_passage(stage)
        _set_round(room, stage, passage, stage.number, deadline)
    return room


@transaction.atomic
def swap_set_passage(room: Room, number: int) -> None:
    locked(Room, room.pk)
    old = room.rounds.get(number=number)
    if old.attempts.exists():
        raise RefusedError("Someone has begun that round, so its passage stays.")
    if old.stage is None:
        raise RefusedError("That round is no longer in the plan, so its passage stays.")
    # The plan may have been edited since: the homework keeps the rules that it was set with.
    stage = old.stage
    stage.mode, stage.length, stage.guess_cap = old.mode, old.length, old.guess_cap
    passage = draw_passage(stage)
    # What a round plays is cached by its id, so it is replaced rather than changed.
    old.delete()
    _set_round(room, stage, passage, number, old.deadline)


@transaction.atomic
def move_deadline(room: Room, deadline: datetime) -> None:
    """Closed rounds open again for those who never began them. Anyone else has been shown the text."""
    locked(Room, room.pk)
    room.rounds.update(deadline=deadline, closed_at=None)


def admit_newcomers(room: Room, admitted: bool) -> None:
    Room.objects.filter(pk=room.pk).update(locked=not admitted)


@transaction.atomic
def delete_homework(room: Room) -> None:
    locked(Room, room.pk)
    room.delete()


def close_overdue_homework(rooms: Iterable[Room]) -> None:
    """Homework has no live feed to close it at its deadline, so any page that reads it does."""
    overdue = Round.objects.filter(
        room__in=rooms, room__kind=Room.Kind.HOMEWORK, closed_at=None, deadline__lt=timezone.now()
    )
    for room_id in set(overdue.values_list("room", flat=True)):
        with transaction.atomic():
            locked(Room, room_id)
            # Asked again, since the deadline may have just been moved.
            for round_ in overdue.filter(room=room_id).order_by("number"):
                close_room_round(room_id, round_.number)


@transaction.atomic
def take_up(room: Room, player: Player, name: str = "") -> Seat:
    """Seat a player. In a class, the name that they give is their label, which classmates never see."""
    is_locked = locked(Room, room.pk).locked
    if seat := room.seats.filter(player=player).first():
        return seat
    if homework_in(room).is_overdue:
        raise RefusedError(TOO_LATE)
    if is_locked and not is_expected(room, player.pk):
        raise RefusedError("This homework is closed to newcomers. Ask your teacher.")
    if room.seats.count() >= MAX_SEATS:
        raise RefusedError(f"This homework is full: it has {MAX_SEATS:,} players.")
    school_class = room.competition and room.competition.school_class
    seat = Seat(room=room, player=player, pupil=enrol(school_class, player, name) if school_class else None)
    rename_seat(seat, nickname_of(seat.pupil) if seat.pupil else name or player.name)
    return seat


@transaction.atomic
def start_or_resume_task(room: Room, player: Player, number: int) -> Attempt:
    seat = take_up(room, player)
    round_ = room.rounds.get(number=number)
    if not round_.attempts.filter(seat=seat).exists():
        if is_overdue(round_):
            raise RefusedError(TOO_LATE)
        deal_in(round_, [seat])
    return round_.attempts.get(seat=seat)


def _set_round(
    room: Room, stage: Stage, passage: Passage | None, number: int, deadline: datetime | None
) -> Round:
    fields = {"room": room, "stage": stage, "number": number, "deadline": deadline}
    return create_round(passage, MODES[stage.mode], stage.length, guess_cap=stage.guess_cap, **fields)
