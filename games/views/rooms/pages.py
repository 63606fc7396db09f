"""Rooms: opening one, finding one by its code, and the host's controls."""

from http import HTTPStatus

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.actions.closing_rooms import close_room_round
from games.actions.moving_seats import claim_seat
from games.actions.rooms import open_room, start_round
from games.models import Room
from games.queries.rooms import (
    current_round,
    overall_standings,
    room_with_code,
    seat_of,
    seat_with_move_code,
)
from games.views.access import found, hosted_room, own_seat
from games.views.refusals import explains_refusals
from games.views.rooms.forms import RoundForm
from games.views.share_links import share_link
from guessgame.accounts.actions import player_or_new_guest
from guessgame.accounts.tokens import bare_code

_DOOR_SECONDS = 1


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return redirect(open_room(player_or_new_guest(request)))


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if room := room_with_code(typed):
        return redirect(room)
    if seat := seat_with_move_code(typed):
        return redirect("move-seat", seat.move_code)
    return _no_such_room(request, typed)


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    if request.session.session_key:
        return _room_page(request, code)
    # Every stranger gets the same door, and a hall of them comes at once. Joining checks the room afresh.
    key = f"door:{bare_code(code)[:20]}:{request.get_host()}"
    door: HttpResponse | None = cache.get(key)
    if door is None:
        door = _room_page(request, code)
        if door.status_code == HTTPStatus.OK:
            cache.set(key, door, _DOOR_SECONDS)
    return door


def _room_page(request: HttpRequest, code: str) -> HttpResponse:
    seat = seat_of(request.user.pk, code) if request.user.pk else None
    room = seat.room if seat else room_with_code(code)
    if room is None:
        return _no_such_room(request, code)
    if room.kind == Room.Kind.HOMEWORK:
        return redirect("homework", room.code)
    if room.kind != Room.Kind.FRIENDS:
        return render(request, "rooms/lesson.html", {"room": room, "seat": seat})
    context = {
        "room": room,
        "seat": seat,
        "is_host": seat and room.host_id == seat.player_id,
        "link": share_link(request, room.get_absolute_url()),
        "round_form": RoundForm.like(current_round(room.pk)),
    }
    return render(request, "rooms/friends.html", context)


@never_cache
@explains_refusals
def move_seat(request: HttpRequest, code: str) -> HttpResponse:
    seat = seat_with_move_code(code)
    if seat is None:
        return _no_such_room(request, code)
    if request.method != "POST":
        return render(request, "rooms/move.html", {"seat": seat})
    claim_seat(seat, player_or_new_guest(request))
    return redirect(seat.room)


@require_POST
@explains_refusals
def start(request: HttpRequest, code: str) -> HttpResponse:
    room, form = hosted_room(request, code), RoundForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    start_round(room, **form.cleaned_data)
    return redirect(room)


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    room = hosted_room(request, code)
    if round_ := current_round(room.pk):
        close_room_round(room.pk, round_.number)
    return redirect(room)


@require_safe
@never_cache
def overall_table(request: HttpRequest, code: str) -> HttpResponse:
    seat = own_seat(request, code)
    found(seat if seat.room.kind == Room.Kind.FRIENDS else None)
    return render(
        request, "rooms/overall.html", {"seat": seat, "overall": overall_standings(seat.room_id, seat.pk)}
    )


def _no_such_room(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "rooms/find.html", {"typed": typed[:20]}, status=404 if typed else 200)
