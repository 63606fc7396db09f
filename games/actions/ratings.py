"""Keeping the boards' rows in step with the attempts behind them."""

from django.db import transaction

from games.models import Attempt, Rating
from guessgame.accounts.models import Player
from guessgame.core.scoring.rating import rating
from guessgame.core.scoring.tally import Tally


@transaction.atomic
def refresh_rating(player_id: int, mode_key: str, language_code: str) -> None:
    """Sum the player's ranked attempts afresh, so that repeating this never counts one twice."""
    Player.objects.select_for_update(no_key=True).get(pk=player_id)
    counted = Attempt.objects.filter(
        player=player_id,
        ranked=True,
        held=False,
        closed_at__isnull=False,
        round__mode=mode_key,
        round__passage__corpus__language=language_code,
    )
    rows = counted.values_list("saved_bits", "histogram", "moments")
    tally = Tally.pooled(row[1:] for row in rows)
    symbols = round(tally.moments.symbols)
    Rating.objects.update_or_create(
        player_id=player_id,
        mode=mode_key,
        language=language_code,
        defaults={
            "rating": rating(sum(row[0] for row in rows), symbols),
            "rounds": len(rows),
            "symbols": symbols,
            "histogram": tally.histogram.counts,
            "moments": list(tally.moments),
        },
    )
