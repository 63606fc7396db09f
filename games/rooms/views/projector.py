"""The projector. Its address is its only key, and it can change nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpora.machines.registry import MACHINES
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.debrief import debrief_of
from games.rooms.queries.debrief_steps import debrief_steps
from games.rooms.queries.finale import guesses_made
from games.rooms.queries.finals import final_standings
from games.rooms.queries.overall import has_overall_winner, overall_standings
from games.rooms.queries.rooms import current_round
from games.rooms.views.page_language import projected_room
from games.scoring.race import places_shown
from games.shared.lookups import found
from games.shared.share_links import share_link


@require_safe
def screen(request: HttpRequest, key: str, template: str = "rooms/projector.html") -> HttpResponse:
    room = projected_room(key)
    faces = dict.fromkeys(machine.face_path for machine in MACHINES.values())
    link = share_link(request, room.get_absolute_url())
    return render(request, template, {"room": room, "link": link, "faces": faces})


@require_safe
def debrief(request: HttpRequest, key: str) -> HttpResponse:
    round_ = found(current_round(projected_room(key).pk))
    context = {
        "round": round_,
        "steps": found(debrief_steps(round_) or None),
        "step_template": FORMATS[round_.format].debrief_template,
        "debrief": debrief_of(round_),
    }
    return render(request, "rooms/debrief_steps.html", context)


@require_safe
def finale(request: HttpRequest, key: str) -> HttpResponse:
    room = projected_room(key)
    if room.is_final and not room.ranks_hidden:
        teams = final_standings(room.league)
        return render(request, "rooms/finale.html", {"leaders": [team for team in teams if team.place <= 3]})
    leaders = [] if room.ranks_hidden else overall_standings(room.pk)
    shown = places_shown([row.place for row in leaders]) if has_overall_winner(leaders) else 0
    return render(
        request, "rooms/finale.html", {"leaders": leaders[:shown], "guesses": guesses_made(room.pk)}
    )
