"""Opening rooms, and starting their rounds."""

from datetime import timedelta
from typing import Any

from django.db import transaction

from corpora.models import Passage
from games.actions.announce import announce_change
from games.actions.attending import note_sightings
from games.actions.locks import locked
from games.actions.seating import MAX_SEATS, Arrival, bring_into, take_seats
from games.actions.starting import begin, create_round
from games.formats import FORMATS
from games.models import Attempt, Room, Seat
from games.queries.passages import room_passage
from games.queries.rooms import current_round, held_seats, overall_standings
from guessgame.accounts.models import Player
from guessgame.accounts.tokens import new_room_code
from guessgame.core.rules.mode import Mode
from guessgame.core.scoring.teams import deal_teams
from guessgame.core.text.languages import ENGLISH


def create_room(**fields: Any) -> Room:
    while True:
        room, is_new = Room.objects.get_or_create(code=new_room_code(), defaults=fields)
        if is_new:
            return room


@transaction.atomic
def open_room(host: Player) -> Room:
    room = create_room(host=host)
    take_seats([Arrival(host.pk)], room.code)
    note_sightings(room, {room.seats.get().pk: True})
    return room


@transaction.atomic
def start_round(
    room: Room,
    mode: Mode,
    length: int,
    time_limit: timedelta | None = None,
    passage: Passage | None = None,
    after_round: int | None = None,
    **fields: Any,
) -> None:
    """Does nothing while a round is on, or if `after_round` is not the last, so a repeat starts no other."""
    room = locked(Room, room.pk)
    previous = current_round(room.pk)
    played = previous.number if previous else 0
    if room.ended_at or (previous and not previous.closed_at) or after_round not in (None, played):
        return
    round_ = create_round(
        passage or room_passage(room, ENGLISH.code),
        mode,
        length,
        room=room,
        number=played + 1,
        time_limit=time_limit,
        deadline=room.time + time_limit if time_limit else None,
        **fields,
    )
    seats = list(held_seats(room.pk).order_by("pk"))
    if FORMATS[round_.format].has_teams and all(seat.team is None for seat in seats):
        _form_teams(room, seats)
    if FORMATS[round_.format].is_vote:
        crowd, _ = room.seats.get_or_create(is_crowd=True, defaults={"name": "The room", "name_key": ""})
        begin(round_, [Attempt(round=round_, seat=crowd)])
    bring_into(round_, seats)
    # This also starts the clock. Every voter is taken to be there until their page has had time to say.
    note_sightings(room, {seat.pk: True for seat in seats if FORMATS[round_.format].is_vote})
    Room.objects.filter(pk=room.pk).update(shows_podium=False)
    announce_change(room.pk)


def _form_teams(room: Room, seats: list[Seat]) -> None:
    place_of = {row.seat_id: row.place for row in overall_standings(room.pk, rows=MAX_SEATS)}
    best_first = sorted(seats, key=lambda seat: place_of.get(seat.pk, MAX_SEATS))
    for seat, team in zip(best_first, deal_teams(len(seats)), strict=True):
        seat.team = team
    Seat.objects.bulk_update(seats, ["team"])
