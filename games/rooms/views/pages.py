"""Rooms: opening one, finding one by its code or a seat's, and a player's page in one."""

from http import HTTPStatus

from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts.actions import create_guest, player_or_new_guest
from games.accounts.models import Player
from games.accounts.queries import current_player
from games.accounts.sessions import start_guest_session
from games.accounts.tokens import bare_code
from games.models import Seat
from games.rooms.actions.moving_seats import claim_seat
from games.rooms.actions.rooms import open_room
from games.rooms.queries.holders import known_as, ties_of, way_back
from games.rooms.queries.rooms import current_round, room_with_code
from games.rooms.queries.seats import lost_seat, seat_of, seat_to_go_back_to, seat_with_move_code
from games.rooms.views.forms import RoundForm
from games.rooms.views.page_language import in_its_language
from games.shared import rations
from games.shared.share_links import share_link
from games.shared.wording import active_language

_DOOR_SECONDS = 1


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    rations.ROOMS.take(request, request.user.pk)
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
    return _no_such_room(request, typed)


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    if request.session.session_key:
        return _room_page(request, code)
    # Every stranger gets the same door, and a hall of them comes at once. Joining checks the room afresh.
    key = f"door:{bare_code(code)[:20]}:{request.get_host()}:{active_language()}"
    door: HttpResponse | None = cache.get(key)
    if door is None:
        door = _room_page(request, code)
        if door.status_code == HTTPStatus.OK:
            door["Content-Language"] = active_language()
            cache.set(key, door, _DOOR_SECONDS)
    return door


def _room_page(request: HttpRequest, code: str) -> HttpResponse:
    seat = seat_of(request.user.pk, code) if request.user.pk else None
    if request.user.pk and not seat and (lost := lost_seat(request.user.pk, code)):
        return render(request, "rooms/unseated.html", {"room": in_its_language(lost.room), "seat": lost})
    room = seat.room if seat else room_with_code(code)
    if room is None:
        return _no_such_room(request, code)
    if room.is_self_paced:
        return redirect("homework", room.code)
    if not room.is_among_friends:
        return render(request, "rooms/lesson.html", {"room": in_its_language(room), "seat": seat})
    context = {
        "room": room,
        "seat": seat,
        "is_host": seat and room.host_id == seat.player_id,
        "link": share_link(request, room.get_absolute_url()),
        "round_form": RoundForm.like(current_round(room.pk)),
    }
    return render(request, "rooms/friends.html", context)


def _no_such_room(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "rooms/find.html", {"typed": typed[:20]}, status=404 if typed else 200)


def move_seat(request: HttpRequest, code: str) -> HttpResponse:
    seat, player = seat_with_move_code(code), current_player(request)
    if seat is None:
        # Back, after the code was used here.
        own = seat_to_go_back_to(player.pk) if player else None
        return redirect(own.room) if own and own.former_players else _no_such_room(request, code)
    in_its_language(seat.room)
    classmate = player if player and _is_another_pupil(player, seat) else None
    may_keep = _place_can_follow(seat, player)
    if request.method != "POST":
        context: dict[str, object] = {"seat": seat, "may_keep": may_keep and not classmate}
        if classmate:
            context |= {"classmate": known_as(classmate), "way_back": way_back(classmate)}
        return render(request, "rooms/move.html", context)
    if classmate:
        # A device is one child's at a time, or its homework would go to the child who had it before.
        with transaction.atomic():
            claim_seat(seat, guest := create_guest(), with_place_in_class=True, instead_of=classmate)
        start_guest_session(request, guest)
    else:
        claim_seat(seat, player_or_new_guest(request), may_keep and "borrowed" not in request.POST)
    return redirect(seat.room)


def _is_another_pupil(player: Player, seat: Seat) -> bool:
    if seat.pupil is None or seat.pupil.with_merged().filter(player=player).exists():
        return False
    return ties_of([player.pk])[player.pk].are_in_doubt_at(seat.pupil.school_class_id)


def _place_can_follow(seat: Seat, player: Player | None) -> bool:
    """Not to the teacher's device, nor to one that has it already."""
    if seat.pupil is None or player is None:
        return seat.pupil is not None
    return player.pk != seat.room.host_id and not seat.pupil.with_merged().filter(player=player).exists()
