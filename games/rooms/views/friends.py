"""The controls of a room for friends. They are the host's, and a stand-in's while the host is away."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from games.accounts.access import known_player
from games.models import Seat
from games.rooms.actions.hosting import remove_seats, restore_seats
from games.rooms.actions.rematch import ask_for_rematch
from games.rooms.actions.rooms import close_room_round, start_round
from games.rooms.queries.overall import overall_standings
from games.rooms.queries.room_view import RoomView, view_of
from games.rooms.queries.rooms import round_in_play
from games.rooms.queries.seats import seat_of
from games.rooms.views.forms import RoundForm, any_number_in, number_in
from games.shared.lookups import found
from games.shared.share_links import share_link


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    room, form = _controlled_room(request, code).room, RoundForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    start_round(room, after_round=any_number_in(request.POST, "round"), **form.cleaned_data)
    return redirect(room)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    seat = _friends_seat(request, code)
    ask_for_rematch(seat, any_number_in(request.POST, "round"), _has_controls(view_of(seat.room_id), seat))
    return redirect(seat.room)


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    room, meant = _controlled_room(request, code).room, any_number_in(request.POST, "round")
    if round_ := round_in_play(room.pk, meant):
        close_room_round(room.pk, round_.number)
    return redirect(room)


@require_safe
def people(request: HttpRequest, code: str) -> HttpResponse:
    seat = _friends_seat(request, code)
    view = view_of(seat.room_id)
    context = {
        "room": view.room,
        "seat": seat,
        "hosts_seat_id": view.hosts_seat_id,
        "has_controls": _has_controls(view, seat),
        "people": sorted(view.seats, key=lambda row: row.seat_id),
        "link": share_link(request, view.room.get_absolute_url()),
    }
    return render(request, "rooms/people.html", context)


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    view, seat_id = _controlled_room(request, code), number_in(request.POST, "seat")
    if seat_id in (view.hosts_seat_id, view.stand_in_seat_id):
        raise Refusal("Whoever has the controls stays in the room.")
    remove_seats(view.room, [seat_id])
    return redirect("room-people", view.room.code)


@require_POST
def restore(request: HttpRequest, code: str) -> HttpResponse:
    room = _controlled_room(request, code).room
    restore_seats(room, [number_in(request.POST, "seat")])
    return redirect("room-people", room.code)


@require_safe
def overall_table(request: HttpRequest, code: str) -> HttpResponse:
    seat = _friends_seat(request, code)
    context = {"seat": seat, "overall": overall_standings(seat.room_id, seat.pk)}
    return render(request, "rooms/overall.html", context)


def _friends_seat(request: HttpRequest, code: str) -> Seat:
    seat = found(seat_of(known_player(request).pk, code))
    return found(seat if seat.room.is_among_friends else None)


def _controlled_room(request: HttpRequest, code: str) -> RoomView:
    seat = _friends_seat(request, code)
    view = view_of(seat.room_id)
    if not _has_controls(view, seat):
        raise Refusal("The host is here, so only they can do that.")
    return view


def _has_controls(view: RoomView, seat: Seat) -> bool:
    return seat.pk in (view.hosts_seat_id, view.stand_in_seat_id)
