"""The daily: its board, streaks, the archive, and how everyone else did."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery

from corpora.models import Passage
from corpora.queries import playable_passages
from games.models import Attempt, Daily, Rating
from games.queries.periods import ALL_TIME
from guessgame.accounts.models import Pupil
from guessgame.core.scoring.costs import guess_costs
from guessgame.core.scoring.race import places
from guessgame.core.text.languages import ENGLISH

LOW_STOCK_DAYS = 30
DAILY_BOARD_ROWS = 20
_CROWD_SAMPLE = 500
_TIE_BITS = 1e-6


@dataclass(frozen=True)
class DailyRow:
    place: int | None  # None for the viewer's own row when it is not on the public board.
    name: str
    score: float
    is_mine: bool


@dataclass(frozen=True)
class Crowd:
    """Everyone else who finished a daily on its day."""

    players: int
    beaten_percent: int
    first_guess_percents: list[int]  # At each position.


def unused_daily_passages() -> QuerySet[Passage]:
    return playable_passages(Passage.Pool.DAILY, ENGLISH.code).filter(daily=None).order_by("difficulty", "pk")


def next_daily_number() -> int:
    return int(Daily.objects.aggregate(last=Max("number", default=0))["last"]) + 1


def daily_on(day: date) -> Daily:
    """Unsaved, and without a passage, if nobody has begun it yet."""
    return Daily.objects.filter(day=day).first() or Daily(number=next_daily_number(), day=day)


def archive(today: date, player_id: int | None) -> QuerySet[Daily]:
    """Past dailies, latest first, each with the player's `own_score`."""
    own = Attempt.objects.filter(daily=OuterRef("pk"), player=player_id or 0)
    return (
        Daily.objects.filter(day__lt=today).annotate(own_score=Subquery(own.values("score"))).order_by("-day")
    )


def streak(player_id: int, today: date) -> int:
    """Days in a row with the daily finished. Today's being still to play does not break it."""
    finished = Attempt.objects.filter(player=player_id, closed_at__isnull=False, charged_symbols=0)
    days = set(finished.filter(day=F("daily__day")).values_list("day", flat=True))
    latest = today if today in days else today - timedelta(days=1)
    return next(length for length in range(len(days) + 1) if latest - timedelta(days=length) not in days)


def crowd_beside(attempt: Attempt, daily: Daily) -> Crowd | None:
    others = _on_the_day(daily).exclude(pk=attempt.pk)
    counts = others.aggregate(
        all=Count("pk"), beaten=Count("pk", Q(score__gt=(attempt.score or 0) + _TIE_BITS))
    )
    if not counts["all"]:
        return None
    # Ids are random, so the first few hundred are a fair sample.
    costs = np.array(others.order_by("pk").values_list("costs", flat=True)[:_CROWD_SAMPLE])
    first_guesses = np.isclose(costs, guess_costs(ENGLISH.alphabet_size)[0]).mean(axis=0)
    percents = (100 * first_guesses).round().astype(int).tolist()
    return Crowd(counts["all"], 100 * counts["beaten"] // counts["all"], percents)


def daily_board(daily: Daily, own: Attempt | None) -> list[DailyRow]:
    """A daily can be read first in another browser, so only players with a record of fair play are listed."""
    player = OuterRef("player")
    listed = _on_the_day(daily).filter(
        Exists(Rating.objects.filter(player=player, period=ALL_TIME)),
        ~Exists(Attempt.objects.filter(player=player, held=True)),
        ~Exists(Pupil.objects.filter(player=player)),
        player__registered_at__isnull=False,
    )
    top = list(
        listed.order_by("score", "closed_at").values_list("pk", "player__name", "score")[:DAILY_BOARD_ROWS]
    )
    rows = [
        DailyRow(place, name, score or 0, own is not None and pk == own.pk)
        for (pk, name, score), place in zip(top, places([row[2] or 0 for row in top]), strict=True)
    ]
    if own and own.player and own.score is not None and not any(row.is_mine for row in rows):
        counts = listed.aggregate(
            me=Count("pk", Q(pk=own.pk)), ahead=Count("pk", Q(score__lt=own.score - _TIE_BITS))
        )
        rows.append(DailyRow(counts["ahead"] + 1 if counts["me"] else None, own.player.name, own.score, True))
    return rows


def _on_the_day(daily: Daily) -> QuerySet[Attempt]:
    return Attempt.objects.filter(
        daily=daily.pk, day=daily.day, score__isnull=False, charged_symbols=0, first_sight=True, held=False
    )
