"""Opening and joining rooms, and starting their rounds."""

import secrets
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from corpora.models import Passage
from games.actions.announce import announce_change
from games.actions.refusals import RefusedError
from games.actions.scripting import deal_scripts_to
from games.actions.starting import begin, create_round, deal_in, expose
from games.models import Attempt, Format, Room, Round, Seat
from games.queries.formats import FORMATS
from games.queries.passages import room_passage
from games.queries.rooms import current_round, overall_standings, players_seats
from guessgame.accounts.actions import enrol
from guessgame.accounts.models import Player, SchoolClass
from guessgame.core.rules.mode import Mode
from guessgame.core.scoring.teams import deal_teams, smallest_team
from guessgame.core.text.languages import ENGLISH
from guessgame.core.text.names import MAX_NAME_LENGTH, name_key

MAX_SEATS = 2000
# No vowels, so no words; nothing that reads as another sign from the back of a hall.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ"
_CODE_DIGITS = "23456789"


def create_room(**fields: Any) -> Room:
    while True:
        room, is_new = Room.objects.get_or_create(code=draw_code(), defaults=fields)
        if is_new:
            return room


@transaction.atomic
def open_room(host: Player) -> Room:
    room = create_room(host=host)
    take_seat(room, host)
    return room


def locked_room(room_id: int) -> Room:
    """The room as it now is, held until the transaction ends. This orders joins, starts and ends."""
    return Room.objects.select_for_update(no_key=True).get(pk=room_id)


@transaction.atomic
def take_seat(room: Room, player: Player, name: str = "") -> Seat:
    """Seat a player, or rename their seat. Someone who comes mid-round plays at once."""
    school_class = (
        SchoolClass.objects.filter(competitions=room.competition_id).first() if room.competition_id else None
    )
    is_pupil = room.kind == Room.Kind.LESSON and player.pk != room.host_id
    # Before the lock, which a whole hall queues for. A refusal rolls it back.
    pupil = enrol(school_class, player) if school_class and is_pupil else None
    room = locked_room(room.pk)
    seat = room.seats.filter(player=player).first()
    if seat is None:
        return _seat_newcomer(Seat(room=room, player=player, pupil=pupil), name or player.name)
    if seat.removed:
        raise RefusedError("The host has removed you from this room.")
    if name:
        rename_seat(seat, name)
    return seat


def rename_seat(seat: Seat, wanted: str) -> None:
    """Also saves the seat. A name that looks like another in the room gets a number."""
    others = Seat.objects.filter(room=seat.room_id).exclude(pk=seat.pk)
    name, numbers = wanted, count(2)
    while others.filter(name_key=name_key(name)).exists():
        suffix = f" {next(numbers)}"
        name = wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix
    seat.name, seat.name_key = name, name_key(name)
    seat.save()
    announce_change(seat.room_id)


@transaction.atomic
def start_round(
    room: Room,
    mode: Mode,
    length: int,
    time_limit: timedelta | None = None,
    passage: Passage | None = None,
    **fields: Any,
) -> None:
    """Does nothing while a round is on, so a double tap starts one round."""
    room = locked_room(room.pk)
    previous = current_round(room.pk)
    if room.ended_at or (previous and not previous.closed_at):
        return
    round_ = create_round(
        passage or room_passage(room, ENGLISH.code),
        mode,
        length,
        room=room,
        number=previous.number + 1 if previous else 1,
        deadline=timezone.now() + time_limit if time_limit else None,
        **fields,
    )
    seats = list(players_seats(room.pk).order_by("pk"))
    if round_.format == Format.TEAMS and all(seat.team is None for seat in seats):
        _form_teams(room, seats)
    if round_.format == Format.VOTE:
        crowd, _ = room.seats.get_or_create(is_crowd=True, defaults={"name": "The room", "name_key": ""})
        begin(round_, [Attempt(round=round_, seat=crowd)])
    _bring_into(round_, seats)
    Room.objects.filter(pk=room.pk).update(paused_at=None, shows_podium=False)
    announce_change(room.pk)


def draw_code(letters: int = 3, digits: int = 3) -> str:
    # All different, since a run of one letter can be an unwelcome acronym.
    chance = secrets.SystemRandom()
    return "".join(chance.sample(_CODE_LETTERS, letters) + chance.sample(_CODE_DIGITS, digits))


def _seat_newcomer(seat: Seat, name: str) -> Seat:
    room = seat.room
    if room.ended_at:
        raise RefusedError("This lesson is over.")
    if room.locked:
        raise RefusedError("The host has locked this room. Ask them to let you in.")
    if players_seats(room.pk).count() >= MAX_SEATS:
        raise RefusedError(f"This room is full: it has {MAX_SEATS:,} players.")
    round_ = current_round(room.pk)
    if round_:
        teams = [team for team in players_seats(room.pk).values_list("team", flat=True) if team is not None]
        seat.team = smallest_team(teams) if teams or round_.format == Format.TEAMS else None
    rename_seat(seat, name)
    if round_ and not round_.closed_at:
        _bring_into(round_, [seat])
    return seat


def _bring_into(round_: Round, seats: list[Seat]) -> None:
    if round_.format == Format.VOTE:
        expose(round_, [seat.player_id for seat in seats if seat.player_id])
    elif FORMATS[round_.format].is_scripted:
        deal_scripts_to(round_, seats)
    else:
        deal_in(round_, seats)


def _form_teams(room: Room, seats: list[Seat]) -> None:
    place_of = {row.seat_id: row.place for row in overall_standings(room.pk, rows=MAX_SEATS)}
    best_first = sorted(seats, key=lambda seat: place_of.get(seat.pk, MAX_SEATS))
    for seat, team in zip(best_first, deal_teams(len(seats)), strict=True):
        seat.team = team
    Seat.objects.bulk_update(seats, ["team"])
