"""Keeping the boards' rows in step with the attempts behind them, and with par."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import compress
from typing import Any

from django.db import connection, transaction
from django.db.models import F, FloatField, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from corpora.models import Corpus
from corpora.prepared import PreparedValues
from games.accounts.models import Player
from games.models import Attempt, MachineRating, Par, ParChange, Rating
from games.play.actions.pars import ask_for_recount, recount
from games.play.queries.periods import ALL_TIME, periods_of
from games.scoring.rating import rating, shown
from games.scoring.tally import Tally
from games.shared.locks import locked

# While a game has few players each one moves its par a long way, so the others do not wait for the schedule.
_MOST_ROUNDS_RERATED_AT_ONCE = 30
_MOST_RECOUNTS_A_RUN = 500  # A backlog of them must not keep new play off the boards.
_ROWS_A_WRITE = 500  # A player whose round is closing waits for one write at most.
_TIE_DECIMALS = 6  # The same bits added in another order differ in the last digits.

# A locked row is being replaced, and its replacement comes with a `ParChange` of its own.
_WRITE_RATINGS = """
    UPDATE games_rating SET rating = new.rating
    FROM unnest(%(ids)s::bigint[], %(ratings)s::float8[]) AS new(id, rating)
    WHERE games_rating.id = new.id
      AND new.id IN (SELECT id FROM games_rating WHERE id = ANY(%(ids)s::bigint[]) FOR UPDATE SKIP LOCKED)
"""


def rate_round(attempt: Attempt, player_id: int, others_changed: bool) -> None:
    """Keeps what it did to the rating, since par will move on."""
    before = _all_time_rating.first(player_id, attempt.round.mode)
    rows = refresh_ratings(player_id, after=None if others_changed else attempt)
    now = [row.rating for row in rows if (row.mode, row.period) == (attempt.round.mode, ALL_TIME)]
    if now and attempt.ranked and not attempt.held:
        attempt.rating_before, attempt.rating_after = shown(before or 0), shown(now[0])
        attempt.save(update_fields=("rating_before", "rating_after"))


@transaction.atomic(savepoint=False)
def refresh_ratings(player_id: int, after: Attempt | None = None) -> list[Rating]:
    """Sum the player's ranked attempts afresh, so that repeating this never counts one twice.

    With `after`, only the boards that this attempt is on are touched. Without, any round may have changed.
    """
    locked(Player, player_id)
    stale, periods = Rating.objects.filter(player=player_id), periods_of(after.day) if after else ()
    if after:
        stale = stale.filter(mode=after.round.mode, period__in=periods)
    else:
        ask_for_recount(_closed_alone(player_id).values_list("game_par", flat=True))
    by_board = defaultdict(list)
    for mode, language, day, *totals in _rated_rounds(player_id, after.round.mode if after else None):
        for period in periods_of(day):
            if not after or period in periods:
                by_board[mode, language, period].append(totals)
    stale.delete()
    return Rating.objects.bulk_create(
        Rating(player_id=player_id, mode=mode, language=language, period=period, **summed)
        for (mode, language, period), rounds in by_board.items()
        if (summed := _summed(rounds))
    )


@PreparedValues
def _all_time_rating(player_id: int, mode_key: str) -> QuerySet[Any, float]:
    all_time = Rating.objects.filter(player=player_id, mode=mode_key, period=ALL_TIME)
    return all_time.order_by("pk").values_list("rating", flat=True)


def _closed_alone(player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player_id, game_par__isnull=False)


@PreparedValues
def _rated_rounds(player_id: int, mode_key: str | None) -> QuerySet[Any, Any]:
    attempts = _closed_alone(player_id).filter(ranked=True, held=False)
    if mode_key is not None:
        attempts = attempts.filter(game_par__mode=mode_key)
    board = ("game_par__mode", "game_par__passage__corpus__language", "day")
    fields = ("game_par", "game_par__bits", "game_par__symbols", "score", "charged_symbols")
    return attempts.values_list(*board, *fields, "game_par__passage__corpus__origin", "histogram", "moments")


def rerate_if_few_played(par: Par) -> None:
    if 0 < par.ranked_rounds <= _MOST_ROUNDS_RERATED_AT_ONCE:
        players = par.attempts.filter(ranked=True).values("player")
        _rerate_players(_current_rows().filter(mode=par.mode, player__in=players))
        _rerate_machines([par.mode])


def follow_par() -> None:
    """Rate everyone against par as it now stands. If no par has moved, this is two small queries."""
    notes = ParChange.objects.select_related("par").only("needs_recount", "par__mode").order_by("pk")
    recounts = list(notes.filter(needs_recount=True)[:_MOST_RECOUNTS_A_RUN])
    changes = [*recounts, *notes.filter(needs_recount=False)]
    if not changes:
        return
    for par_id in {change.par_id for change in recounts}:
        recount(par_id)
    modes, par_ids = {change.par.mode for change in changes}, {change.par_id for change in changes}
    _rerate_players(_current_rows().filter(mode__in=modes, par_ids__overlap=list(par_ids)))
    _rerate_machines(modes)
    ParChange.objects.filter(pk__in=[change.pk for change in changes]).delete()


def _current_rows() -> QuerySet[Rating]:
    """A day or a week that is over is shown nowhere, and stays as it ended."""
    return Rating.objects.filter(period__in=periods_of(timezone.localdate()))


def _rerate_players(ratings: QuerySet[Rating]) -> None:
    rows = list(ratings.values_list("pk", "rating", "par_ids", "paid_bits", "rated_symbols"))
    pars = Par.objects.filter(pk__in={pk for _, _, par_ids, _, _ in rows for pk in par_ids})
    par_bits = dict(pars.values_list("pk", "bits"))
    moved = [
        (pk, new)
        for pk, old, par_ids, paid_bits, symbols in rows
        if (new := _rated(sum(par_bits[each] for each in par_ids) - paid_bits, symbols)) != old
    ]
    with connection.cursor() as cursor:
        for start in range(0, len(moved), _ROWS_A_WRITE):
            ids, values = zip(*moved[start : start + _ROWS_A_WRITE], strict=True)
            cursor.execute(_WRITE_RATINGS, {"ids": list(ids), "ratings": list(values)})


def _rerate_machines(modes: Collection[str]) -> None:
    rows = MachineRating.objects.filter(mode__in=modes).values_list("pk", "mode", "language", "machine")
    for pk, mode, language, machine in rows:
        on_board = Par.objects.filter(mode=mode, passage__corpus__language=language)
        saved = F("bits") - Cast(KT(f"machine_bits__{machine}"), FloatField())
        totals = on_board.filter(machine_bits__has_key=machine).aggregate(
            saved_bits=Sum(F("ranked_rounds") * saved, default=0.0),
            rated_symbols=Sum(F("ranked_rounds") * F("symbols"), default=0),
        )
        saved_bits, symbols = totals["saved_bits"], totals["rated_symbols"]
        MachineRating.objects.filter(pk=pk).update(rating=_rated(saved_bits, symbols), rated_symbols=symbols)


def _summed(rounds: Sequence[Sequence[Any]]) -> dict[str, Any] | None:
    """Skipped rounds count against a rating, but only a finished one earns a place."""
    par_ids, par_bits, sizes, scores, charged_symbols, origins, histograms, moments = zip(
        *rounds, strict=True
    )
    if all(charged_symbols):
        return None
    tallies = list(zip(histograms, moments, strict=True))
    # An original is rated, but is no evidence of English.
    by_people = list(compress(tallies, (origin != Corpus.Origin.ORIGINAL for origin in origins)))
    tally = Tally.pooled(by_people) if by_people else None
    paid_bits = sum(score * size for score, size in zip(scores, sizes, strict=True))
    return {
        "rating": _rated(sum(par_bits) - paid_bits, sum(sizes)),
        "par_ids": list(par_ids),
        "paid_bits": paid_bits,
        "rated_symbols": sum(sizes),
        "rounds": len(rounds),
        "symbols": round(Tally.pooled(tallies).moments.symbols),
        "histogram": tally.histogram.counts if tally else [],
        "moments": list(tally.moments) if tally else [],
    }


def _rated(saved_bits: float, symbols: int) -> float:
    return round(rating(saved_bits, symbols), _TIE_DECIMALS)
