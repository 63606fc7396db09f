"""A league is unlisted: to anyone outside it, it does not exist."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.accounts.access import known_player
from games.leagues.actions.closing import caught_up
from games.leagues.queries.entrants import leagues_of
from games.models import League


def visible_league(request: HttpRequest, league_id: int) -> League:
    return caught_up(get_object_or_404(leagues_of(known_player(request).pk), pk=league_id))


def own_league(request: HttpRequest, league_id: int) -> League:
    return caught_up(get_object_or_404(known_player(request).leagues, pk=league_id))
