"""What leagues hold about one player, for that player."""

from typing import Any

from django.db.models import F

from games.accounts.models import Player
from games.models import MemberWeek


def league_data(player: Player) -> dict[str, Any]:
    weeks = MemberWeek.objects.filter(player=player).order_by("entrant", "week")
    return {
        "opened": list(player.leagues.values("name", "kind", "opened_at")),
        "entered": list(player.entries.values("name", "left_at", league_name=F("league__name"))),
        "weeks": list(
            weeks.values("week", "nickname", "points", "rounds", league=F("entrant__league__name"))
        ),
    }
