from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from corpora.text.languages import SPACE, Language
from games.models import Room
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.finals import finalists
from games.rooms.queries.overall import overall_standings
from games.rooms.queries.pupils import nickname_of
from games.rooms.queries.seats import latest_seat, seat_to_go_back_to
from games.shared.wording import worded

register = template.Library()


@register.filter
def format_name(key: str) -> str:
    return worded(FORMATS[key].name)


@register.filter
def chip(guess: str, language: Language) -> str:
    """A letter or a word of the text, to stand in a sentence of the page's."""
    if guess == SPACE:
        return format_html('<b class="chip">{}</b>', _("space"))
    return format_html('<b class="chip" lang="{}">{}</b>', language.code, guess)


@register.simple_tag(takes_context=True)
def finalist_at_door(context: template.Context, room: Room) -> str | None:
    """The visitor's nickname, if they have a place in this final."""
    player_id = context["user"].pk
    finalist = finalists(room, [player_id]).get(player_id) if player_id else None
    return nickname_of(finalist.pupil) if finalist else None


@register.inclusion_tag("rooms/way_back.html", takes_context=True)
def way_back(context: template.Context) -> dict[str, Any]:
    """A link to the room in which the visitor has a seat, which works even if it is locked."""
    player_id = context["user"].pk
    return {"seat": player_id and seat_to_go_back_to(player_id)}


@register.inclusion_tag("rooms/last_room.html", takes_context=True)
def last_room(context: template.Context) -> dict[str, Any]:
    seat = latest_seat(player_id) if (player_id := context["user"].pk) else None
    return {"seat": seat, "overall": seat and overall_standings(seat.room_id, seat.pk)}
