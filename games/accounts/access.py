"""Who a view needs its visitor to be."""

from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.queries import current_player
from games.shared.lookups import found


def known_player(request: HttpRequest) -> Player:
    return found(current_player(request))


def teacher(request: HttpRequest) -> Player:
    player = known_player(request)
    return found(player if player.may_teach else None)
