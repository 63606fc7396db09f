"""Taking up a homework by its link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from games.actions import homework as actions
from games.queries.homework import (
    homework_rooms,
)
from games.views.access import found
from games.views.refusals import accepted, explains_refusals
from games.views.rooms.forms import SeatForm
from guessgame.accounts.actions import player_or_new_guest


@require_POST
@explains_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(homework_rooms(), code=code)
    if request.user.pk != found(room.competition).teacher_id:
        name = accepted(SeatForm(request.POST))["name"]
        actions.take_up(room, player_or_new_guest(request), name)
    return redirect("homework", code)
