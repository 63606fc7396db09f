"""The daily and its archive, the leaderboards, the site's estimate of English, and a player's progress."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.text.languages import ENGLISH
from games.accounts.actions import player_or_new_guest
from games.boards.actions import daily_for
from games.boards.queries import dailies
from games.boards.queries.bests import bests_of
from games.boards.queries.leaderboards import Board, site_estimate, this_week
from games.boards.queries.progress import history, progress_of
from games.models import Daily
from games.play.actions.solo import start_or_resume_daily
from games.play.queries.attempts import own_attempts
from games.play.queries.ladder import ladder_of
from games.play.queries.matches import matches_of
from games.play.queries.periods import SPANS, WEEK, period_of
from games.play.queries.strangers import is_pupil
from games.play.views.access import chosen_mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.lookups import found

_DAILIES_A_PAGE = 60
_ROUNDS_A_PAGE = 20


@require_safe
def daily(request: HttpRequest, number: int | None = None) -> HttpResponse:
    today, player_id = timezone.localdate(), request.user.pk
    shown = dailies.daily_on(today) if number is None else get_object_or_404(Daily, number=number)
    own = own_attempts(player_id).filter(daily=shown.pk).first() if player_id else None
    days_left = dailies.unused_daily_passages().count() if request.user.is_staff else dailies.LOW_STOCK_DAYS
    rows = dailies.daily_board(shown, own)
    context = {
        "daily": shown,
        "is_today": shown.day == today,
        "own": own,
        "crowd": own and dailies.crowd_beside(own),
        "left_over": player_id and dailies.left_over_daily(player_id, today),
        "streak": player_id and dailies.streak(player_id, today),
        "rows": rows,
        "why_unlisted": own and not all(row.place for row in rows) and dailies.why_unlisted(own, shown),
        "days_left": days_left,
        "is_running_out": days_left < dailies.LOW_STOCK_DAYS,
    }
    return render(request, "boards/daily/daily.html", context)


@require_POST
def play_daily(request: HttpRequest, number: int | None = None) -> HttpResponse:
    chosen = daily_for(timezone.localdate()) if number is None else get_object_or_404(Daily, number=number)
    return redirect(start_or_resume_daily(player_or_new_guest(request), chosen))


@require_safe
def past_dailies(request: HttpRequest) -> HttpResponse:
    pages = Paginator(dailies.archive(timezone.localdate(), request.user.pk), _DAILIES_A_PAGE)
    return render(request, "boards/daily/archive.html", {"page": pages.get_page(request.GET.get("page"))})


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    mode, span, player_id = chosen_mode(request.GET), request.GET.get("span", WEEK), request.user.pk
    span_name = found(SPANS.get(span))
    rows = Board(mode, period_of(span, timezone.localdate())).with_machines(player_id)
    context = {
        "mode": mode,
        "modes": MODES.values(),
        "span": span,
        "span_name": span_name,
        "spans": SPANS,
        "rows": rows,
        "has_players": any(row.place for row in rows),
        "is_pupil": is_pupil(player_id),
    }
    return render(request, "boards/leaderboard.html", context)


@require_safe
def english(request: HttpRequest) -> HttpResponse:
    site = site_estimate()
    estimates = [("you", _("Our players"), site.estimate), *Board(DEFAULT_MODE).machine_estimates()]
    return render(request, "boards/english.html", {"site": site, "estimates": estimates, "language": ENGLISH})


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    mode, player_id = chosen_mode(request.GET), request.user.pk
    context = {"mode": mode, "modes": MODES.values()}
    if player_id:
        context |= {
            "progress": progress_of(player_id, mode),
            "standing": Board(mode).private_row(player_id),
            "this_week": this_week(mode).own_row(player_id),
            "ladder": ladder_of(player_id, mode),
            "bests": bests_of(player_id),
            "is_pupil": is_pupil(player_id),
            "matches": matches_of(player_id),
            "streak": dailies.streak(player_id, timezone.localdate()),
            "page": Paginator(history(player_id), _ROUNDS_A_PAGE).get_page(request.GET.get("page")),
        }
    return render(request, "boards/progress.html", context)
