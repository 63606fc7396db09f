"""The projector. Its address is its only key, and it can change nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rooms.formats import FORMATS
from games.rooms.queries.debrief import debrief_of
from games.rooms.queries.rooms import current_round, overall_standings, room_on_screen
from games.scoring.race import places_shown
from games.shared.lookups import found
from games.shared.share_links import share_link


@require_safe
def screen(request: HttpRequest, key: str, template: str = "rooms/projector.html") -> HttpResponse:
    room = found(room_on_screen(key))
    return render(request, template, {"room": room, "link": share_link(request, room.get_absolute_url())})


@require_safe
def debrief(request: HttpRequest, key: str) -> HttpResponse:
    round_ = found(current_round(found(room_on_screen(key)).pk))
    if round_.closed_at and FORMATS[round_.format].is_scripted:
        return render(request, f"rooms/debriefs/{round_.format}.html", {"round": round_})
    return render(request, "rooms/debrief.html", {"debrief": found(debrief_of(round_)), "round": round_})


@require_safe
def finale(request: HttpRequest, key: str) -> HttpResponse:
    room = found(room_on_screen(key))
    leaders = [] if room.ranks_hidden else overall_standings(room.pk)
    shown = places_shown([row.place for row in leaders])
    return render(request, "rooms/finale.html", {"leaders": leaders[:shown]})
