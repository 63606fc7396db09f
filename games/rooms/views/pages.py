"""Rooms: opening one, finding one by its code, and a player's page in one."""

from http import HTTPStatus

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts.actions import player_or_new_guest
from games.accounts.tokens import bare_code
from games.rooms.actions.rooms import open_room
from games.rooms.queries.rooms import current_round, room_with_code
from games.rooms.queries.seats import lost_seat, seat_of, seat_with_move_code
from games.rooms.views.forms import RoundForm
from games.shared.share_links import share_link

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
    if request.user.pk and (seat := seat_of(request.user.pk, typed)):
        return redirect(seat.room)
    return no_such_room(request, typed)


@require_safe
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
    if request.user.pk and not seat and (lost := lost_seat(request.user.pk, code)):
        return render(request, "rooms/unseated.html", {"room": lost.room, "seat": lost})
    room = seat.room if seat else room_with_code(code)
    if room is None:
        return no_such_room(request, code)
    if room.is_self_paced:
        return redirect("homework", room.code)
    if not room.is_among_friends:
        return render(request, "rooms/lesson.html", {"room": room, "seat": seat})
    context = {
        "room": room,
        "seat": seat,
        "is_host": seat and room.host_id == seat.player_id,
        "link": share_link(request, room.get_absolute_url()),
        "round_form": RoundForm.like(current_round(room.pk)),
    }
    return render(request, "rooms/friends.html", context)


def no_such_room(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "rooms/find.html", {"typed": typed[:20]}, status=404 if typed else 200)
