from typing import Any

from django import template
from django.urls import reverse

from corpora.models import Passage
from games.leagues.queries.entrants import kept_by, present
from games.models import League
from games.rooms.queries.finals import final_standings, finalists
from games.shared.share_links import share_link
from games.shared.wording import active_language

register = template.Library()


@register.inclusion_tag("leagues/final_call.html", takes_context=True)
def final_call(context: template.RequestContext, league: League) -> dict[str, Any]:
    """The way into a final that is on."""
    player_id, room = context["user"].pk, league.final
    if room is None or room.ended_at:
        return {}
    return {
        "room": room,
        "is_host": room.host_id == player_id,
        "has_place": bool(finalists(room, [player_id])),
    }


@register.inclusion_tag("leagues/season_panel.html", takes_context=True)
def season_panel(context: template.RequestContext, league: League) -> dict[str, Any]:
    """The final's result, a finished season's papers, and the corridor's link."""
    user, result = context["user"], final_standings(league)
    is_owner = league.owner_id == user.pk
    is_keeper = is_owner or kept_by(user.pk).filter(league=league).exists()
    has_teams = user.may_teach and not league.is_among_friends
    is_on = league.final and not league.final.ended_at
    is_due = is_owner and has_teams and not (result or is_on)
    screen = reverse("league-screen", args=[league.screen_key], query={"language": active_language()})
    return {
        "league": league,
        "result": result,
        "is_on": is_on,
        "is_owner": is_owner,
        "may_open_final": is_due and present(league.entrants.all()).count() > 1,
        "ages": Passage.Difficulty.choices,
        "has_workbook": is_keeper and has_teams,
        "screen": is_keeper and share_link(context.request, screen),
    }
