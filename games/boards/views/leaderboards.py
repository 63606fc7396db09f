"""The leaderboards, and the site's estimate of English."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from corpora.text.languages import ENGLISH
from games.boards.queries.leaderboards import Board
from games.boards.queries.site_estimate import machine_estimates, site_estimate
from games.play.queries.periods import ALL_TIME, SPANS, period_of
from games.play.queries.strangers import is_pupil
from games.play.views.access import chosen_mode
from games.rules.registry import MODES
from games.shared.lookups import found


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    mode, span, player_id = chosen_mode(request.GET), request.GET.get("span", ALL_TIME), request.user.pk
    found(SPANS.get(span))
    context = {
        "mode": mode,
        "modes": MODES.values(),
        "span": span,
        "spans": SPANS,
        "rows": Board(mode, period_of(span, timezone.localdate())).with_machines(player_id),
        "span_name": SPANS[span],
        "is_pupil": is_pupil(player_id),
    }
    return render(request, "boards/leaderboard.html", context)


@require_safe
def english(request: HttpRequest) -> HttpResponse:
    site = site_estimate()
    estimates = [("you", "Our players", site.estimate), *machine_estimates()]
    return render(request, "boards/english.html", {"site": site, "estimates": estimates, "language": ENGLISH})
