"""The daily and its archive."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.accounts.actions import player_or_new_guest
from games.boards.actions import daily_for
from games.boards.queries.dailies import (
    LOW_STOCK_DAYS,
    archive,
    crowd_beside,
    daily_board,
    daily_on,
    left_over_daily,
    streak,
    unused_daily_passages,
    why_unlisted,
)
from games.models import Daily
from games.play.actions.solo import start_or_resume_daily
from games.play.queries.attempts import own_attempts
from games.shared.explaining import explains_refusals

_DAILIES_A_PAGE = 60


@require_safe
def daily(request: HttpRequest, number: int | None = None) -> HttpResponse:
    today, player_id = timezone.localdate(), request.user.pk
    shown = daily_on(today) if number is None else get_object_or_404(Daily, number=number)
    own = own_attempts(player_id).filter(daily=shown.pk).first() if player_id else None
    days_left = unused_daily_passages().count() if request.user.is_staff else LOW_STOCK_DAYS
    rows = daily_board(shown, own)
    context = {
        "daily": shown,
        "is_today": shown.day == today,
        "own": own,
        "crowd": own and crowd_beside(own),
        "left_over": player_id and left_over_daily(player_id, today),
        "streak": player_id and streak(player_id, today),
        "rows": rows,
        "why_unlisted": own and not all(row.place for row in rows) and why_unlisted(own, shown),
        "days_left": days_left,
        "is_running_out": days_left < LOW_STOCK_DAYS,
    }
    return render(request, "boards/daily/daily.html", context)


@require_POST
@explains_refusals
def play(request: HttpRequest, number: int | None = None) -> HttpResponse:
    chosen = daily_for(timezone.localdate()) if number is None else get_object_or_404(Daily, number=number)
    return redirect(start_or_resume_daily(player_or_new_guest(request), chosen))


@require_safe
def past(request: HttpRequest) -> HttpResponse:
    pages = Paginator(archive(timezone.localdate(), request.user.pk), _DAILIES_A_PAGE)
    return render(request, "boards/daily/archive.html", {"page": pages.get_page(request.GET.get("page"))})
