"""The scene that a lesson's projector is showing."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpora.starter.ngrams import NgramsMissingError
from games.classroom.scenes.registry import SCENES
from games.rooms.views.page_language import projected_room
from games.shared.lookups import found


@require_safe
def scene(request: HttpRequest, key: str) -> HttpResponse:
    room = projected_room(key)
    shown = found(SCENES.get(room.scene))
    try:
        return render(request, shown.template, {"scene": shown, **shown.picture(room)})
    except NgramsMissingError:  # The projector asks again until they are built.
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
