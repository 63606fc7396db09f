from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.queries.boards import board
from games.queries.rooms import latest_seat, overall_standings
from games.views.access import chosen_mode
from guessgame.core.rules.registry import MODES
from guessgame.core.text.languages import ENGLISH


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    mode, player_id = chosen_mode(request.GET), request.user.pk
    seat = latest_seat(player_id) if player_id else None
    context = {
        "mode": mode,
        "modes": MODES.values(),
        "rows": board(mode.key, ENGLISH.code, player_id),
        "seat": seat,
        "overall": seat and overall_standings(seat.room_id, seat.pk),
    }
    return render(request, "boards/leaderboard.html", context)
