from typing import Any

from django import template

from games.rooms.queries.rooms import latest_seat, overall_standings, seat_to_go_back_to

register = template.Library()


@register.inclusion_tag("rooms/way_back.html", takes_context=True)
def way_back(context: template.Context) -> dict[str, Any]:
    """A link to the room in which the visitor has a seat, which works even if it is locked."""
    player_id = context["user"].pk
    return {"seat": player_id and seat_to_go_back_to(player_id)}


@register.inclusion_tag("rooms/last_room.html", takes_context=True)
def last_room(context: template.Context) -> dict[str, Any]:
    seat = latest_seat(player_id) if (player_id := context["user"].pk) else None
    return {"seat": seat, "overall": seat and overall_standings(seat.room_id, seat.pk)}
