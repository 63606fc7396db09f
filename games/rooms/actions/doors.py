"""Coming in by a room's door: checking the name, and whether it is that of whoever is signed in."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import translation

from corpora.errors import Refusal
from games.accounts.models import MAX_LABEL_LENGTH
from games.accounts.names import tidy_name
from games.accounts.rosters import tidy_label
from games.models import Room
from games.rooms.actions.seating import Arrival, Seated, take_seats
from games.rooms.queries.holders import Ties, ties_of


class Knock(NamedTuple):
    player_id: int | None
    name: str | None
    is_same_player: bool = False


def label_from(typed: str, longest: int = MAX_LABEL_LENGTH) -> str:
    """Only a teacher reads it, so it may be any name that a child really has."""
    label = tidy_label(typed)
    if not any(letter.isalnum() for letter in label):
        raise Refusal("Type your name, so that your teacher knows whose work this is.")
    if len(label) > longest:
        raise Refusal("A name can have at most {most} characters.", most=longest)
    return label


def come_in(knocks: Sequence[Knock], room_code: str, page_language: str) -> list[Seated | Refusal]:
    """Names are made and checked in the room's language, or else in that of the pages that knock."""
    rooms = Room.objects.filter(code=room_code).values_list("kind", "plan__school_class", "page_language")
    kind, class_id, rooms_language = rooms.first() or ("", None, "")
    with translation.override(rooms_language or page_language):
        return _come_in(knocks, room_code, class_id if kind in Room.TAUGHT else None)


def _come_in(knocks: Sequence[Knock], room_code: str, class_id: int | None) -> list[Seated | Refusal]:
    ties = ties_of({each.player_id for each in knocks if each.player_id and class_id})
    arrivals = [_arrival(each, ties[each.player_id or 0], class_id) for each in knocks]
    seated = iter(take_seats([each for each in arrivals if isinstance(each, Arrival)], room_code))
    return [next(seated) if isinstance(each, Arrival) else each for each in arrivals]


def _arrival(knock: Knock, ties: Ties, class_id: int | None) -> Arrival | Refusal:
    if knock.name is None or (knock.name == "" and class_id in ties.class_ids):
        return Arrival(knock.player_id)
    try:
        if class_id is None:
            return Arrival(knock.player_id, tidy_name(knock.name) if knock.name.strip() else "")
        label = label_from(knock.name)
    except Refusal as refusal:
        return refusal
    is_newcomer = not knock.is_same_player and ties.are_someone_elses(label, class_id)
    return Arrival(None if is_newcomer else knock.player_id, label)
