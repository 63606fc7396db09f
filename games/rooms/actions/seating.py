"""Taking seats in a room, many at a time, and naming them."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from django.db import transaction

from corpora.errors import Refusal
from corpora.marks import translatable
from games.accounts.actions import create_guests
from games.accounts.enrolling import REMOVED_FROM_CLASS, enrol_all, removed_among
from games.accounts.models import Player, SchoolClass
from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.accounts.sessions import open_guest_sessions
from games.models import MemberWeek, Room, Round, Seat
from games.play.actions.exposure import expose
from games.rooms.actions.announce import announce_change
from games.rooms.actions.finalists import line_up
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.finals import finalists, finalists_seats
from games.rooms.queries.pupils import nicknames_of, seats_held_elsewhere
from games.rooms.queries.rooms import current_round
from games.rooms.queries.seats import held_seats, seats_lost_by
from games.shared.locks import locking

MAX_SEATS = 2000
REMOVED = translatable("The host has removed you from this room.")
NOT_A_FINALIST = translatable(
    "This final is for the pupils of the league’s teams. Use your card, or sign in."
)


class Arrival(NamedTuple):
    player_id: int | None  # With none, they become a guest once they are let in.
    name: str = ""


class Seated(NamedTuple):
    seat: Seat
    new_session_key: str | None = None


@transaction.atomic
def take_seats(arrivals: Sequence[Arrival], room_code: str) -> list[Seated | Refusal]:
    """Seat each arrival, or rename the seat that they have. Someone who comes mid-round plays at once."""
    room = locking(Room.objects.filter(code=room_code).exclude(kind__in=Room.SELF_PACED)).first()
    if room is None:
        return [Refusal("No room has that code any more. Ask the host for the new one.")] * len(arrivals)
    known_ids = {arrival.player_id for arrival in arrivals if arrival.player_id}
    players = Player.objects.in_bulk(known_ids)
    seats = {seat.player_id: seat for seat in room.seats.filter(player__in=known_ids)}
    lost_seats = seats_lost_by(room.pk, known_ids - set(seats))
    elsewhere = seats_held_elsewhere(room, known_ids - set(seats)) if room.is_taught else {}
    coming = finalists(room, known_ids - set(seats)) if room.is_final else {}
    own_seats = elsewhere | (finalists_seats(room, coming) if coming else {}) | lost_seats
    out_of_class = _out_of_class(room, known_ids - set(seats))
    free_seats = MAX_SEATS - held_seats(room.pk).count()
    outcomes: list[Seat | Refusal] = []
    newcomers: list[Seat] = []
    labels: list[str] = []
    for player_id, typed_name in arrivals:
        # In a lesson names go on the wall, so what a pupil types is only a label for the teacher.
        name = typed_name if room.is_among_friends else ""
        if player_id and (seat := seats.get(player_id)):
            outcomes.append(_come_back(seat, name))
        elif player_id in out_of_class:
            outcomes.append(Refusal(REMOVED_FROM_CLASS))
        elif player_id and player_id in own_seats and not room.ended_at:
            outcomes.append(_bring_here(own_seats[player_id], player_id))
        elif room.is_final and player_id not in coming:
            outcomes.append(Refusal(NOT_A_FINALIST))
        elif refusal := _why_shut(room, is_full=len(newcomers) >= free_seats):
            outcomes.append(refusal)
        else:
            seats[player_id] = seat = Seat(room=room, player=players.get(player_id), name=name)
            newcomers.append(seat)
            labels.append(typed_name)
            outcomes.append(seat)
    if coming:
        line_up(room, newcomers, coming)
    session_keys = _seat_newcomers(room, newcomers, labels) if newcomers else {}
    return [Seated(each, session_keys.get(each.pk)) if isinstance(each, Seat) else each for each in outcomes]


def rename_seat(seat: Seat, wanted: str) -> None:
    """Also saves the seat."""
    others = Seat.objects.filter(room=seat.room_id).exclude(pk=seat.pk)
    old_name = seat.name
    _name(seat, wanted, set(others.values_list("name_key", flat=True)))
    seat.save()
    if seat.pupil_id:  # Other classes can read it in a league's ended weeks.
        MemberWeek.objects.filter(pupil=seat.pupil_id, nickname=old_name).update(nickname=seat.name)
    announce_change(seat.room_id)


def deal_in_late(room: Room, seats: list[Seat]) -> None:
    """For seats that were out of a locked room, and may have missed the start of its round."""
    if round_ := current_round(room.pk):
        dealt = set(round_.attempts.filter(seat__in=seats).values_list("seat", flat=True))
        _bring_into(round_, [seat for seat in seats if seat.pk not in dealt])


def _bring_into(round_: Round, seats: list[Seat]) -> None:
    if round_.closed_at:
        FORMATS[round_.format].form_teams(round_, seats)
    else:
        FORMATS[round_.format].deal(round_, seats)


def sit_in(seat: Seat, player_id: int) -> None:
    """Give a seat in a locked room to a player, with its part in the latest round."""
    seat.player_id, seat.move_code = player_id, None
    seat.save(update_fields=["player", "move_code", "former_players"])
    if round_ := current_round(seat.room_id):
        seat.attempts.filter(round=round_).update(player=player_id)
        expose([player_id], [round_.passage_id])
    deal_in_late(seat.room, [seat])
    announce_change(seat.room_id)


def _bring_here(seat: Seat, player_id: int) -> Seat | Refusal:
    """A child has one seat, which follows them to any device but one that a seat code took it from."""
    if seat.removed:
        return Refusal(REMOVED)
    if player_id in seat.former_players and not seat.waits_for(player_id):
        return Refusal("Your seat has moved to another device. Ask your teacher for a seat code.")
    vacate(seat)
    sit_in(seat, player_id)
    return seat


def _come_back(seat: Seat, name: str) -> Seat | Refusal:
    if seat.removed:
        return Refusal(REMOVED)
    if name and seat.pk:
        rename_seat(seat, name)
    return seat


def _out_of_class(room: Room, player_ids: Collection[int]) -> set[int]:
    plan = room.plan if room.is_taught and player_ids else None
    return removed_among(plan.school_class_id, player_ids) if plan else set()


def _why_shut(room: Room, is_full: bool) -> Refusal | None:
    if room.ended_at:
        return Refusal("This lesson is over.")
    if room.locked:
        return Refusal("The host has locked this room. Ask them to let you in.")
    return Refusal("This room is full: it has {most} players.", most=MAX_SEATS) if is_full else None


def _seat_newcomers(room: Room, seats: list[Seat], labels: list[str]) -> dict[int, str]:
    """Gives the session key of each new guest, by their seat's id."""
    strangers = [seat for seat in seats if seat.player is None]
    guests = create_guests(len(strangers))
    for seat, guest in zip(strangers, guests, strict=True):
        seat.player = guest
    if room.is_taught:
        _enrol(room, seats, labels)
    taken = set(room.seats.values_list("name_key", flat=True))
    nicknames = nicknames_of([seat.pupil_id for seat in seats if seat.pupil_id])
    for seat in seats:
        assert seat.player
        _name(seat, seat.name or nicknames.get(seat.pupil_id or 0, seat.player.name), taken)
        taken.add(seat.name_key)
    Seat.objects.bulk_create(seats)
    if round_ := current_round(room.pk):
        _bring_into(round_, seats)
    announce_change(room.pk)
    return {seat.pk: key for seat, key in zip(strangers, open_guest_sessions(guests), strict=True)}


def _name(seat: Seat, wanted: str, taken_keys: Collection[str]) -> None:
    """A name that looks like another in the room gets a number."""
    seat.name, numbers = wanted, count(2)
    while (key := name_key(seat.name)) in taken_keys:
        suffix = f" {next(numbers)}"
        seat.name = wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix
    seat.name_key = key


def _enrol(room: Room, seats: list[Seat], labels: list[str]) -> None:
    if school_class := SchoolClass.objects.filter(plans__rooms=room).first():
        pupils = {
            seat.player_id: label
            for seat, label in zip(seats, labels, strict=True)
            if seat.player_id and seat.player_id not in school_class.teacher_ids
        }
        pupil_ids = enrol_all(school_class, pupils)
        for seat in seats:
            seat.pupil_id = pupil_ids.get(seat.player_id or 0)


def vacate(seat: Seat) -> None:
    if seat.player_id and seat.player_id not in seat.former_players:
        seat.former_players.append(seat.player_id)
    seat.player = None
