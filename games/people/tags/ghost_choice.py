"""The account page's card on being raced as a ghost."""

from typing import Any

from django import template

from games.accounts.models import Player
from games.play.queries.strangers import is_pupil

register = template.Library()


@register.inclusion_tag("people/ghost_choice.html")
def ghost_choice(player: Player) -> dict[str, Any]:
    return {"player": player, "is_pupil": is_pupil(player.pk)}
