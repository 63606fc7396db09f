"""The leaderboards, and the site's estimate of English."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.queries.boards import Board
from games.queries.periods import ALL_TIME, SPANS, period_of
from games.queries.rooms import latest_seat, overall_standings
from games.queries.site_estimate import machine_estimates, site_estimate
from games.queries.strangers import is_pupil
from games.views.access import chosen_mode, found
from guessgame.core.rules.registry import MODES
from guessgame.core.text.languages import ENGLISH


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    mode, span, player_id = chosen_mode(request.GET), request.GET.get("span", ALL_TIME), request.user.pk
    found(SPANS.get(span))
    seat = latest_seat(player_id) if player_id else None
    context = {
        "mode": mode,
        "modes": MODES.values(),
        "span": span,
        "spans": SPANS,
        "rows": Board(mode, period_of(span, timezone.localdate())).with_machines(player_id),
        "span_name": SPANS[span],
        "is_pupil": is_pupil(player_id),
        "seat": seat,
        "overall": seat and overall_standings(seat.room_id, seat.pk),
    }
    return render(request, "boards/leaderboard.html", context)


@require_safe
def english(request: HttpRequest) -> HttpResponse:
    site = site_estimate()
    estimates = [("you", "Our players", site.estimate), *machine_estimates()]
    return render(request, "boards/english.html", {"site": site, "estimates": estimates, "language": ENGLISH})
