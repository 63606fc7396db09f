"""A lesson's pages are in its teacher's language, whatever each device would choose."""

from django.utils import translation

from games.models import Room
from games.rooms.queries.rooms import room_on_screen
from games.shared.lookups import found


def in_its_language(room: Room) -> Room:
    """For the rest of this request only: the device's own choice stays as it is."""
    if room.page_language:
        translation.activate(room.page_language)
    return room


def projected_room(screen_key: str) -> Room:
    return in_its_language(found(room_on_screen(screen_key)))
