"""Opening rooms, and starting and closing their rounds."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from corpora.errors import Refusal
from corpora.models import Passage
from corpora.text.languages import ENGLISH
from games.accounts.models import Player
from games.accounts.tokens import new_room_code
from games.models import Room, Round
from games.play.actions.closing import save_settled
from games.play.actions.starting import create_round
from games.play.queries.attempts import states_of
from games.play.queries.passages import room_passage
from games.rooms.actions.announce import announce_change
from games.rooms.actions.clock import note_sightings, set_clock
from games.rooms.actions.seating import Arrival, take_seats
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.rooms import current_round
from games.rooms.queries.seats import held_seats
from games.rules.game import State
from games.rules.mode import Mode
from games.shared.locks import locked, locking
from games.shared.wording import active_language

_SEATS_A_STATEMENT = 100


def create_room(**fields: Any) -> Room:
    """One that a teacher leads takes the language of the page that opens it."""
    if fields.get("kind") in Room.WITH_CONSOLE:
        fields["page_language"] = active_language()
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
    shelf: str = "",
    language: str = ENGLISH.code,
    **fields: Any,
) -> None:
    """Does nothing while a round is on, or if `after_round` is not the last, so a repeat starts no other."""
    room = locked(Room, room.pk)
    previous = current_round(room.pk)
    played = previous.number if previous else 0
    if room.ended_at or (previous and not previous.closed_at) or after_round not in (None, played):
        return
    passage = passage or room_passage(room, mode, language, shelf, previous)
    if passage is None and (shelf or language != ENGLISH.code):
        raise Refusal("This site has no passage for that mode, shelf and language together. Change one.")
    round_ = create_round(
        passage,
        mode,
        length,
        room=room,
        shelf=shelf,
        number=played + 1,
        time_limit=time_limit,
        deadline=room.time + time_limit if time_limit else None,
        **fields,
    )
    format_, seats = FORMATS[round_.format], list(held_seats(room.pk).order_by("pk"))
    format_.deal(round_, seats)
    # This also starts the clock. Every voter is taken to be there until their page has had time to say.
    note_sightings(room, {seat.pk: True for seat in seats if format_.is_vote})
    Room.objects.filter(pk=room.pk).update(shows_podium=False, scene="", debrief_step=0)
    announce_change(room.pk)


@transaction.atomic
def close_room_round(room_id: int, round_number: int) -> None:
    room = locked(Room, room_id)
    round_ = Round.objects.filter(room=room_id, number=round_number, closed_at=None).first()
    if round_ is None:
        return
    # With these locks held no guess is in flight, so every acknowledged guess is in the replay.
    attempts = list(locking(round_.attempts.all()))
    unfinished = [attempt for attempt in attempts if not attempt.closed_at]
    # The driver keeps the interpreter for a whole statement's rows, and a hall's would hold up verdicts.
    shares = [
        unfinished[at : at + _SEATS_A_STATEMENT] for at in range(0, len(unfinished), _SEATS_A_STATEMENT)
    ]
    states: dict[UUID, State] = {}
    for share in shares:
        states |= states_of(round_, (attempt.pk for attempt in share))
    FORMATS[round_.format].settle(round_, attempts, states)
    for share in shares:
        save_settled(share)
    Round.objects.filter(pk=round_.pk).update(closed_at=timezone.now())
    if room.paused_at:
        set_clock(room, running=True)
    announce_change(room_id)
