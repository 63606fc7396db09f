"""Where a seat code leads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.actions.moving_seats import claim_seat
from games.models import Seat
from games.queries.rooms import seat_to_go_back_to, seat_with_move_code
from games.views.refusals import explains_refusals
from games.views.rooms.pages import no_such_room
from guessgame.accounts.actions import player_or_new_guest
from guessgame.accounts.models import Player, Pupil
from guessgame.accounts.queries import current_player


@explains_refusals
def move_seat(request: HttpRequest, code: str) -> HttpResponse:
    seat, player = seat_with_move_code(code), current_player(request)
    if seat is None:
        # Back, after the code was used here.
        own = seat_to_go_back_to(player.pk) if player else None
        return redirect(own.room) if own and own.former_players else no_such_room(request, code)
    may_keep = _place_can_follow(seat, player)
    if request.method != "POST":
        return render(request, "rooms/move.html", {"seat": seat, "may_keep": may_keep})
    claim_seat(seat, player_or_new_guest(request), may_keep and "borrowed" not in request.POST)
    return redirect(seat.room)


def _place_can_follow(seat: Seat, player: Player | None) -> bool:
    """Not to the teacher's device, nor to a classmate's."""
    if seat.pupil is None or player is None:
        return seat.pupil is not None
    places = Pupil.with_removed.filter(school_class=seat.pupil.school_class_id, player=player)
    return player.pk != seat.room.host_id and not places.exists()
