"""Leagues as other features' pages show them."""

from typing import Any

from django import template

from games.accounts.models import Player, SchoolClass
from games.leagues.actions.closing import caught_up
from games.leagues.queries.entrants import running_played_by, running_seen_by
from games.leagues.queries.members import own_week
from games.models import Attempt, League
from games.scoring import league as formula

register = template.Library()

_CARDS_SHOWN = 3


@register.inclusion_tag("leagues/cards.html", takes_context=True)
def own_leagues(context: template.Context, school_class: SchoolClass | None = None) -> dict[str, Any]:
    """The seasons that the visitor has yet to play out: all of them, or one class's."""
    player: Player = context["user"]
    if not player.is_authenticated:
        return {}
    leagues = running_seen_by(player.pk, school_class.pk if school_class else None)
    shown = [caught_up(each) for each in leagues if not each.is_finished][:_CARDS_SHOWN]
    return {
        "cards": [(each, own_week(each, player.pk)) for each in shown],
        "csrf_token": context["csrf_token"],
    }


@register.inclusion_tag("leagues/earned.html")
def league_points(attempt: Attempt) -> dict[str, Any]:
    """What a round of this week has earned in each of its player's leagues."""
    if attempt.player_id is None or attempt.seat_id or attempt.daily_id or attempt.held:
        return {}
    leagues = running_played_by(attempt.player_id)[:_CARDS_SHOWN]
    weeks = [(each, own_week(each, attempt.player_id)) for each in leagues]
    return {
        "earned": [
            (league, week, counted) for league, week in weeks if week and (counted := week.counted(attempt))
        ]
    }


@register.inclusion_tag("leagues/of_class.html")
def class_leagues(school_class: SchoolClass) -> dict[str, Any]:
    entered = school_class.entries.filter(left_at=None).values("league")
    return {"leagues": League.objects.filter(pk__in=entered).order_by("-pk")}


@register.inclusion_tag("leagues/formula.html")
def league_formula(league: League) -> dict[str, Any]:
    return {"league": league, "formula": formula}


@register.filter
def in_two_halves(code: str) -> str:
    return f"{code[:5]} {code[5:]}"
