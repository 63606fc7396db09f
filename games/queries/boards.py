"""The leaderboards."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Rating
from guessgame.core.rules.registry import MODES
from guessgame.core.scoring.estimate import Estimate
from guessgame.core.scoring.race import places
from guessgame.core.scoring.rating import PROVISIONAL_UNDER_SYMBOLS
from guessgame.core.scoring.tally import Tally

BOARD_ROWS = 50


@dataclass(frozen=True)
class BoardRow:
    place: int
    name: str
    is_mine: bool
    rating: float
    symbols: int
    estimate: Estimate | None

    @property
    def is_provisional(self) -> bool:
        return self.symbols < PROVISIONAL_UNDER_SYMBOLS


def board(mode_key: str, language_code: str, viewer_id: int | None, rows: int = BOARD_ROWS) -> list[BoardRow]:
    """The best players, and the viewer wherever they stand."""
    top = list(_ratings(mode_key, language_code).order_by("-rating", "pk")[:rows])
    shown = [
        _row(rating, place, viewer_id)
        for rating, place in zip(top, places([-rating.rating for rating in top]), strict=True)
    ]
    if (
        viewer_id
        and not any(row.is_mine for row in shown)
        and (mine := own_row(mode_key, language_code, viewer_id))
    ):
        shown.append(mine)
    return shown


def own_row(mode_key: str, language_code: str, player_id: int) -> BoardRow | None:
    ratings = _ratings(mode_key, language_code)
    mine = ratings.filter(player=player_id).first()
    return _row(mine, ratings.filter(rating__gt=mine.rating).count() + 1, player_id) if mine else None


def _ratings(mode_key: str, language_code: str) -> QuerySet[Rating]:
    return Rating.objects.filter(mode=mode_key, language=language_code).select_related("player")


def _row(rating: Rating, place: int, viewer_id: int | None) -> BoardRow:
    estimate = MODES[rating.mode].estimate(Tally.stored(rating.histogram, rating.moments))
    return BoardRow(
        place, rating.player.name, rating.player_id == viewer_id, rating.rating, rating.symbols, estimate
    )
