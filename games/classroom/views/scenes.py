"""The scene that a lesson's projector is showing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.classroom.scenes.registry import SCENES
from games.rooms.queries.rooms import room_on_screen
from games.shared.lookups import found


@require_safe
def scene(request: HttpRequest, key: str) -> HttpResponse:
    room = found(room_on_screen(key))
    shown = found(SCENES.get(room.scene))
    return render(request, shown.template, {"scene": shown, **shown.picture(room)})
