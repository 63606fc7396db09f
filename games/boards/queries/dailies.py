"""The daily: its board, streaks, the archive, and how everyone else did."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count, takewhile
from typing import Any

import numpy as np
from django.core.cache import cache
from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from corpora.drawing import BY_MERIT, SHUFFLED, best_first
from corpora.models import Passage
from corpora.prepared import Prepared, PreparedValues, any_of
from corpora.queries import drawn_passages
from corpora.text.languages import ENGLISH
from games.models import Attempt, Daily, Rating
from games.play.queries.periods import ALL_TIME
from games.play.queries.results import Crowd
from games.play.queries.rounds import points_of
from games.play.queries.strangers import is_pupil, played_by_a_pupil
from games.scoring.race import places

LOW_STOCK_DAYS = 30
DAILY_BOARD_ROWS = 20
_PLAYERS_A_CACHED_SECOND = 100
_TIE_BITS = 1e-6


@dataclass(frozen=True)
class DailyRow:
    place: int | None  # None for the viewer's own row when it is not on the public board.
    name: str
    points: int
    is_mine: bool


@dataclass(frozen=True)
class _Scores:
    taken_at: datetime
    of_all: NDArray[np.float64]
    of_listed: NDArray[np.float64]


def unused_daily_passages() -> QuerySet[Passage]:
    return drawn_passages(Passage.Pool.DAILY, ENGLISH.code).filter(daily=None)


def next_daily_passage() -> Passage | None:
    latest = Daily.objects.select_related("passage__corpus").order_by("number").last()
    best = best_first(latest.passage if latest else None)
    return unused_daily_passages().order_by(best, *BY_MERIT, *SHUFFLED).first()


def next_daily_number() -> int:
    return (_last_number.first() or 0) + 1


@PreparedValues
def _last_number() -> QuerySet[Any, int]:
    return Daily.objects.order_by("-number").values_list("number", flat=True)[:1]


@Prepared
def _begun_on(day: date) -> QuerySet[Daily]:
    return Daily.objects.filter(day=day)


@PreparedValues
def _any_unused() -> QuerySet[Any, Any]:
    return any_of(unused_daily_passages())


def any_daily_is_left() -> bool:
    return bool(_any_unused())


def daily_on(day: date) -> Daily:
    """Unsaved, and without a passage, if nobody has begun it yet."""
    return _begun_on.first(day) or Daily(number=next_daily_number(), day=day)


def is_on_offer(daily: Daily) -> bool:
    """Whether a new attempt can start."""
    return not daily.passage.hidden if daily.passage_id else any_daily_is_left()


def left_over_daily(player_id: int, today: date) -> Attempt | None:
    """The latest that the player began on its day, before today, and has not finished."""
    unfinished = Attempt.objects.filter(player=player_id, closed_at=None, day=F("daily__day"), day__lt=today)
    return unfinished.order_by("-day").first()


def archive(today: date, player_id: int | None) -> QuerySet[Daily]:
    """Past dailies, latest first, each with the player's attempt, if any, in the list `own`."""
    played = Attempt.objects.filter(player=player_id or 0).select_related("round__passage__corpus")
    own = Prefetch("attempts", played, to_attr="own")
    past = Daily.objects.filter(day__lt=today).annotate(is_withdrawn=F("passage__hidden"))
    return past.prefetch_related(own).order_by("-day")


def streak(player_id: int, today: date) -> int:
    """Days in a row with the daily finished. Missing today's so far, or a withdrawn one, breaks nothing."""
    finished = Attempt.objects.filter(player=player_id, closed_at__isnull=False, charged_symbols=0)
    days = set(finished.filter(day=F("daily__day")).values_list("day", flat=True))
    if not days:
        return 0
    excused = {today, *Daily.objects.filter(passage__hidden=True).values_list("day", flat=True)}
    back_from_today = (today - timedelta(days=ago) for ago in count())
    unbroken = takewhile(lambda day: day in days or day in excused, back_from_today)
    return sum(day in days for day in unbroken)


def crowd_beside(attempt: Attempt) -> Crowd | None:
    """Only for a daily that was played to its end."""
    daily = attempt.daily
    if daily is None or attempt.closed_at is None or attempt.is_skipped:
        return None
    scores = _scores(daily)
    is_among = attempt.closed_at <= scores.taken_at
    others = len(scores.of_all) - (is_among and _on_the_day(daily).filter(pk=attempt.pk).exists())
    if others <= 0:
        return None
    beaten = int((scores.of_all > (attempt.score or 0) + _TIE_BITS).sum())
    return Crowd(others, beaten, _on_the_day(daily).exclude(pk=attempt.pk))


def daily_board(daily: Daily, own: Attempt | None) -> list[DailyRow]:
    best = _listed(daily).order_by("score").select_related("player", "round")[:DAILY_BOARD_ROWS]
    top = list(best.prefetch_related("round__passage__corpus"))
    rows = [
        DailyRow(place, str(each.player and each.player.name), points_of(each), each == own)
        for each, place in zip(top, places([each.score or 0 for each in top]), strict=True)
    ]
    is_shown = any(row.is_mine for row in rows)
    if own and own.player and own.score is not None and not (own.is_skipped or is_shown):
        place = int((_scores(daily).of_listed < own.score - _TIE_BITS).sum()) + 1
        is_listed = _listed(daily).filter(pk=own.pk).exists()
        rows.append(DailyRow(place if is_listed else None, own.player.name, points_of(own), True))
    return rows


def why_unlisted(own: Attempt, daily: Daily) -> str:
    """For a finished daily that is not on its public board."""
    if is_pupil(own.player_id):
        return _("Pupils are never on public leaderboards.")
    if own.day != daily.day:
        return _("You played it after its day.")
    if own.brought_unseen:
        return _("You played it as a guest, before you signed in.")
    if not own.first_sight:
        return _("You had met its passage before.")
    if Attempt.objects.contested().filter(player=own.player_id, held=True).exists():
        return _("One of your rounds is waiting for a routine check.")
    if own.player and own.player.is_guest:
        return _("You have no account yet.")
    return _("You have not finished a ranked round yet.")


def _scores(daily: Daily) -> _Scores:
    """Kept for longer the more have played, since one more then changes less."""
    key = f"daily-scores-{daily.pk}"
    scores: _Scores | None = cache.get(key)
    if scores is None:
        taken_at = timezone.now()
        of_all, of_listed = (
            np.array(each(daily).values_list("score", flat=True)) for each in (_on_the_day, _listed)
        )
        scores = _Scores(taken_at, of_all, of_listed)
        cache.set(key, scores, len(of_all) // _PLAYERS_A_CACHED_SECOND)
    return scores


def _listed(daily: Daily) -> QuerySet[Attempt]:
    """A daily can be read first in another browser, so only players with a record of fair play are listed."""
    player = OuterRef("player")
    return _on_the_day(daily).filter(
        Exists(Rating.objects.filter(player=player, period=ALL_TIME)),
        ~Exists(Attempt.objects.contested().filter(player=player, held=True)),
        ~played_by_a_pupil(),
        player__registered_at__isnull=False,
    )


def _on_the_day(daily: Daily) -> QuerySet[Attempt]:
    return Attempt.objects.filter(
        daily=daily.pk, day=daily.day, score__isnull=False, charged_symbols=0, first_sight=True, held=False
    )
