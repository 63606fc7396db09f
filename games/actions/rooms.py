"""Opening and joining rooms, and starting their rounds."""

import secrets
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone

from games.actions.announce import announce_change
from games.actions.refusals import RefusedError
from games.actions.starting import create_round, deal_in
from games.models import Room, Seat
from games.queries.passages import room_passage
from games.queries.rooms import current_round
from guessgame.accounts.models import Player
from guessgame.core.rules.mode import Mode
from guessgame.core.text.languages import ENGLISH
from guessgame.core.text.names import MAX_NAME_LENGTH, name_key

MAX_SEATS = 2000
# No vowels, so no words; nothing that reads as another sign from the back of a hall.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ"
_CODE_DIGITS = "23456789"


@transaction.atomic
def open_room(host: Player) -> Room:
    while True:
        room, is_new = Room.objects.get_or_create(code=_draw_code(), defaults={"host": host})
        if is_new:
            take_seat(room, host)
            return room


@transaction.atomic
def take_seat(room: Room, player: Player, name: str = "") -> Seat:
    """Seat a player, or rename their seat. Someone who comes mid-round plays at once."""
    # The lock orders this with a round's start and end, so that nobody is left out of one.
    Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    seat = room.seats.filter(player=player).first() or Seat(room=room, player=player)
    is_new = seat.pk is None
    if is_new and room.seats.count() >= MAX_SEATS:
        raise RefusedError(f"This room is full: it has {MAX_SEATS:,} players.")
    if is_new or name:
        seat.name = _distinct_name(seat, name or player.name)
        seat.name_key = name_key(seat.name)
        seat.save()
        announce_change(room.pk)
    if is_new and (round_ := current_round(room.pk)) and not round_.closed_at:
        deal_in(round_, [seat])
    return seat


@transaction.atomic
def start_round(room: Room, mode: Mode, length: int, time_limit: timedelta | None = None) -> None:
    """Does nothing while a round is on, so a double tap starts one round."""
    Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    previous = current_round(room.pk)
    if previous and not previous.closed_at:
        return
    round_ = create_round(
        room_passage(room, ENGLISH.code),
        mode,
        length,
        room=room,
        number=previous.number + 1 if previous else 1,
        deadline=timezone.now() + time_limit if time_limit else None,
    )
    deal_in(round_, list(room.seats.all()))
    announce_change(room.pk)


def _draw_code() -> str:
    # Three different letters, since a run of one can be an unwelcome acronym.
    chance = secrets.SystemRandom()
    return "".join(chance.sample(_CODE_LETTERS, 3) + chance.sample(_CODE_DIGITS, 3))


def _distinct_name(seat: Seat, wanted: str) -> str:
    others = Seat.objects.filter(room=seat.room_id).exclude(pk=seat.pk)
    name, numbers = wanted, count(2)
    while others.filter(name_key=name_key(name)).exists():
        suffix = f" {next(numbers)}"
        name = wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix
    return name
