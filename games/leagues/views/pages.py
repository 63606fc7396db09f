"""A player's leagues, opening one, its table, and its ended weeks."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.access import known_player, teacher
from games.accounts.actions import player_or_new_guest
from games.leagues.actions.leagues import open_league
from games.leagues.queries.entrants import kept_by, leagues_of, played_for
from games.leagues.queries.members import own_week
from games.leagues.queries.tables import ended_week, stars_of, table_of
from games.leagues.views.access import visible_league
from games.leagues.views.forms import OpeningForm
from games.models import League
from games.play.queries.strangers import is_pupil
from games.shared import rations
from games.shared.explaining import carried_out
from games.shared.share_links import share_link


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk
    leagues = leagues_of(player_id).order_by("-pk") if player_id else []
    context = {"leagues": sorted(leagues, key=lambda each: each.is_finished), "is_pupil": is_pupil(player_id)}
    return render(request, "leagues/index.html", context)


def new(request: HttpRequest, kind: str) -> HttpResponse:
    def open_it(**fields: Any) -> League:
        rations.LEAGUES.take(request, request.user.pk)
        return open_league(player_or_new_guest(request), kind, **fields)

    by = None if kind == League.Kind.FRIENDS else teacher(request)
    form = OpeningForm(request.POST if request.method == "POST" else None, kind, by)
    if league := carried_out(form, open_it):
        return redirect(league)
    return render(request, "leagues/new.html", {"form": form, "kind": kind})


@require_safe
def league_page(request: HttpRequest, league_id: int) -> HttpResponse:
    league, viewer = visible_league(request, league_id), known_player(request)
    table = table_of(league, viewer.pk)
    kept = set(kept_by(viewer.pk).filter(league=league).values_list("pk", flat=True))
    playing = set(played_for(viewer.pk).filter(league=league).values_list("pk", flat=True))
    is_owner = league.owner_id == viewer.pk
    context = {
        "league": league,
        "table": table,
        "is_owner": is_owner,
        "own_ids": set() if league.is_of_houses and is_owner else kept | playing,
        "kept": [(row, table.held_rounds(row)) for row in table.rows if row.entrant.pk in kept],
        "own_week": own_week(league, viewer.pk) if playing else None,
    }
    may_invite = is_owner or (kept and league.kind == League.Kind.CLASSES)
    if may_invite and not (league.is_of_houses or league.is_finished):
        context["link"] = share_link(request, reverse("enter-league", args=[league.code]))
        entered = league.entrants.filter(left_at=None).exclude(school_class=None).values("school_class")
        context["has_class_to_enter"] = viewer.taught_classes.exclude(pk__in=entered).exists
        context["is_for_classmates"] = league.is_among_friends and is_pupil(viewer.pk)
    return render(request, "leagues/league.html", context)


@require_safe
def week(request: HttpRequest, league_id: int, number: int) -> HttpResponse:
    league = visible_league(request, league_id)
    if not 1 <= number <= league.weeks_closed:
        raise Http404
    context = {
        "league": league,
        "number": number,
        "first_day": league.first_day(number),
        "last_day": league.last_day(number),
        "rows": ended_week(league, number, request.user.pk),
        "stars": [] if league.is_among_friends else stars_of(league, number),
    }
    return render(request, "leagues/week.html", context)
