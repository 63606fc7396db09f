"""Where a seat code leads."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.actions import create_guest, player_or_new_guest
from games.accounts.models import Player
from games.accounts.queries import current_player
from games.accounts.sessions import start_guest_session
from games.models import Seat
from games.rooms.actions.moving_seats import claim_seat
from games.rooms.queries.holders import known_as, ties_of, way_back
from games.rooms.queries.seats import seat_to_go_back_to, seat_with_move_code
from games.rooms.views.pages import no_such_room
from games.shared.explaining import explains_refusals


@explains_refusals
def move_seat(request: HttpRequest, code: str) -> HttpResponse:
    seat, player = seat_with_move_code(code), current_player(request)
    if seat is None:
        # Back, after the code was used here.
        own = seat_to_go_back_to(player.pk) if player else None
        return redirect(own.room) if own and own.former_players else no_such_room(request, code)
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
