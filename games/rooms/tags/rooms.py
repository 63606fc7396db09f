from typing import Any

from django import template

from games.rooms.formats.registry import FORMATS
from games.rooms.queries.overall import overall_standings
from games.rooms.queries.seats import latest_seat, seat_to_go_back_to

register = template.Library()


@register.filter
def format_name(key: str) -> str:
    return FORMATS[key].name


@register.inclusion_tag("rooms/way_back.html", takes_context=True)
def way_back(context: template.Context) -> dict[str, Any]:
    """A link to the room in which the visitor has a seat, which works even if it is locked."""
    player_id = context["user"].pk
    return {"seat": player_id and seat_to_go_back_to(player_id)}


@register.inclusion_tag("rooms/last_room.html", takes_context=True)
def last_room(context: template.Context) -> dict[str, Any]:
    seat = latest_seat(player_id) if (player_id := context["user"].pk) else None
    return {"seat": seat, "overall": seat and overall_standings(seat.room_id, seat.pk)}
