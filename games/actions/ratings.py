"""Keeping the boards' rows in step with the attempts behind them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from games.actions.locks import locked
from games.models import Attempt, MachineRating, Rating
from games.queries.periods import periods_of
from guessgame.accounts.models import Player
from guessgame.core.rules.game import total_bits
from guessgame.core.rules.setting import Setting
from guessgame.core.scoring.rating import rating
from guessgame.core.scoring.tally import Tally


@transaction.atomic
def refresh_ratings(player_id: int, after: Attempt | None = None) -> None:
    """Sum the player's ranked attempts afresh, so that repeating this never counts one twice.

    With `after`, only the boards that this attempt is on are touched.
    """
    locked(Player, player_id)
    attempts = Attempt.objects.filter(player=player_id, ranked=True, held=False, closed_at__isnull=False)
    stale = Rating.objects.filter(player=player_id)
    periods = periods_of(after.day) if after else ()
    if after:
        attempts = attempts.filter(round__mode=after.round.mode)
        stale = stale.filter(mode=after.round.mode, period__in=periods)
    by_board = defaultdict(list)
    fields = ("saved_bits", "charged_symbols", "histogram", "moments")
    for mode, language, day, *totals in attempts.values_list(
        "round__mode", "round__passage__corpus__language", "day", *fields
    ):
        for period in periods_of(day):
            if not after or period in periods:
                by_board[mode, language, period].append(totals)
    stale.delete()
    Rating.objects.bulk_create(
        Rating(player_id=player_id, mode=mode, language=language, period=period, **_summed(rounds))
        for (mode, language, period), rounds in by_board.items()
    )


@transaction.atomic
def rate_machines(attempt: Attempt, setting: Setting) -> None:
    """Hold each machine to the par of a ranked round that has just closed."""
    game, passage_id = setting.game, attempt.round.passage_id
    for machine, turns in sorted(setting.machine_turns.items()):
        row, _ = MachineRating.objects.select_for_update().get_or_create(
            mode=game.mode.key, language=game.language.code, machine=machine
        )
        row.saved_bits += sum(attempt.par) - total_bits(turns)
        row.rated_symbols += game.symbols
        row.rating = rating(row.saved_bits, row.rated_symbols)
        if passage_id not in row.passage_ids:
            tally = game.tally(turns)
            if row.passage_ids:
                tally = Tally.pooled([(row.histogram, row.moments), (tally.histogram.counts, tally.moments)])
            row.histogram, row.moments = tally.histogram.counts, list(tally.moments)
            row.symbols += game.symbols
            row.passage_ids.append(passage_id)
        row.save()


def _summed(rounds: Sequence[Sequence[Any]]) -> dict[str, Any]:
    saved_bits, charged_symbols, histograms, moments = zip(*rounds, strict=True)
    tally = Tally.pooled(zip(histograms, moments, strict=True))
    symbols = round(tally.moments.symbols)
    return {
        "rating": rating(sum(saved_bits), symbols + sum(charged_symbols)),
        "rounds": len(rounds),
        "symbols": symbols,
        "histogram": tally.histogram.counts,
        "moments": list(tally.moments),
    }
