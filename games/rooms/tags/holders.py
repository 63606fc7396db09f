"""Who is at this device."""

from typing import Any

from django import template
from django.template import RequestContext

from games.accounts.enrolling import REMOVED_FROM_CLASS, removed_among
from games.accounts.queries import current_player
from games.accounts.set_aside import waiting_guests
from games.rooms.queries.holders import known_as, ties_of

register = template.Library()
register.filter(known_as)


@register.inclusion_tag("accounts/whose.html", takes_context=True)
def whose(context: RequestContext) -> dict[str, Any]:
    request = context.get("request")
    if request is None:  # Django draws the page for a crash with none.
        return {}
    player, seat = current_player(request), context.get("seat")
    if player is None:
        return {"path": request.path, "has_waiting_guests": bool(waiting_guests(request))}
    is_seated = seat and seat.player_id == player.pk
    name = seat.name if seat and is_seated else known_as(player)
    return {"path": request.path, "name": name, "is_teacher": player.may_teach}


@register.simple_tag(takes_context=True)
def holder_at_door(context: RequestContext, class_id: int | None) -> dict[str, Any] | None:
    """The pupil who is signed in, if the person at a class's door may be someone else."""
    player = current_player(context.request)
    if player is None or not (ties := ties_of([player.pk])[player.pk]).are_in_doubt_at(class_id):
        return None
    return {
        "name": known_as(player),
        "is_in_class": class_id in ties.class_ids,
        "removal": REMOVED_FROM_CLASS if removed_among(class_id, [player.pk]) else "",
    }
