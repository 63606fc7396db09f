"""The table on a corridor's screen. Its address is its only key, and it can change nothing."""

import math

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.leagues.actions.closing import caught_up
from games.leagues.actions.screens import change_screen_key
from games.leagues.queries.honours import final_result
from games.leagues.queries.tables import table_of
from games.leagues.views.access import own_league
from games.models import League
from games.shared.lookups import found
from games.shared.wording import language_asked_for

MOST_ROWS_A_PAGE = 10


@require_safe
def screen(request: HttpRequest, key: str) -> HttpResponse:
    if "language" in request.GET:  # The screen is nobody's own, so its link says what it speaks.
        translation.activate(language_asked_for(request.GET))
    known = League.objects.filter(screen_key=key).first() if key.isalnum() else None
    league = caught_up(found(known))
    table = table_of(league)
    rows = table.rows
    # Pages of one length, so that the eleventh team is not left alone on one.
    size = math.ceil(len(rows) / math.ceil(len(rows) / MOST_ROWS_A_PAGE)) if rows else 1
    context = {
        "league": league,
        "table": table,
        "pages": [rows[start : start + size] for start in range(0, len(rows), size)],
        "rows_a_page": size,
        "most_points": max((row.points for row in rows), default=0),
        "last_week": table.ended_weeks[-1] if table.ended_weeks else None,
        "final_winners": [team.name for team in final_result(league) if team.place == 1],
    }
    return render(request, "leagues/corridor.html", context)


@require_POST
def change_link(request: HttpRequest, league_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    change_screen_key(league)
    messages.success(request, _("The screen has a new link, and the old one has stopped working."))
    return redirect(league)
