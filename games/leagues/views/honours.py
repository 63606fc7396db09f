"""A finished season's certificates and workbook."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.access import known_player, teacher
from games.leagues.exports.workbook import season_workbook
from games.leagues.queries.honours import final_result, own_seasons, pupils_seasons, teams_of
from games.leagues.queries.tables import table_of
from games.leagues.views.access import visible_league
from games.models import League
from games.shared.downloads import download
from games.shared.lookups import found


@require_safe
def certificates(request: HttpRequest, league_id: int) -> HttpResponse:
    league, me = visible_league(request, league_id), known_player(request).pk
    if not league.is_finished:
        return _not_yet(request, league)
    table = table_of(league, me)
    in_final = {team.entrant_id: team.place for team in final_result(league)}
    pupils = [each for each in pupils_seasons(table, me) if each.points]
    teams = [(row, in_final.get(row.entrant.pk)) for row in teams_of(table, me)]
    own = [each for each in own_seasons(table, me) if each.points]
    if league.is_among_friends:
        # A friend is their own team.
        teams, own = teams or [(each.team, None) for each in own], []
    context = {
        "league": league,
        "entrants": len(table.rows),
        "teams": [(row, place) for row, place in teams if row.place or place],
        "members": pupils + own,
        "has_labels": any(each.label for each in pupils),
        "by_nickname": request.GET.get("names") == "nicknames",
    }
    return render(request, "leagues/certificates.html", context)


@require_safe
def workbook(request: HttpRequest, league_id: int) -> HttpResponse:
    league, me = visible_league(request, league_id), teacher(request).pk
    found(None if league.is_among_friends else league)
    if not league.is_finished:
        return _not_yet(request, league)
    with translation.override(settings.LANGUAGE_CODE):  # The table has words in place of lost names.
        return download(season_workbook(table_of(league, me), me), league.name, "xlsx")


def _not_yet(request: HttpRequest, league: League) -> HttpResponse:
    messages.info(request, _("Certificates and the workbook come once the season has ended."))
    return redirect(league)
