"""The leaderboards, and the site's estimate of English: all ranked Letters play, pooled."""

from dataclasses import dataclass, replace
from typing import Any

from django.core.cache import cache
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from corpora.machines.kinds import Machine
from corpora.machines.registry import MACHINES
from corpora.models import Corpus
from corpora.prepared import PreparedValues, count_of
from corpora.text.languages import ENGLISH
from games.models import Attempt, MachineRating, Rating
from games.play.queries.periods import ALL_TIME, WEEK, period_of
from games.play.queries.strangers import played_by_a_pupil
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE
from games.scoring.crowd import crowd_estimate
from games.scoring.estimate import Estimate
from games.scoring.race import places
from games.scoring.rating import PROVISIONAL_UNDER_SYMBOLS, shown
from games.scoring.tally import Tally
from games.shared.wording import worded

BOARD_ROWS = 50
# The more rounds there are, the longer they take to pool and the less one more changes.
_ROUNDS_A_CACHED_SECOND = 50


@dataclass(frozen=True)
class BoardRow:
    place: int | None  # None for a machine, which takes nobody's place.
    name: str
    is_mine: bool
    rating: float
    symbols: int
    estimate: Estimate | None
    machine: Machine | None = None

    @property
    def shown_rating(self) -> int:
        return shown(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.symbols < PROVISIONAL_UNDER_SYMBOLS


@dataclass(frozen=True)
class Board:
    mode: Mode
    period: str = ALL_TIME

    def players(self, viewer_id: int | None, rows: int = BOARD_ROWS) -> list[BoardRow]:
        """The best, and the viewer wherever they stand."""
        top = list(self._ratings().select_related("player").order_by("-rating", "pk")[:rows])
        best = [
            self._row(each, place, each.player.name, each.player_id == viewer_id)
            for each, place in zip(top, places([-each.rating for each in top]), strict=True)
        ]
        mine = self.own_row(viewer_id) if viewer_id else None
        return [*best, mine] if mine and not any(row.is_mine for row in best) else best

    def with_machines(self, viewer_id: int | None) -> list[BoardRow]:
        players = self.players(viewer_id)
        machines = [
            replace(self._row(each, None, MACHINES[each.machine].name, False), machine=MACHINES[each.machine])
            for each in self._machines()
        ]
        return sorted(players + machines, key=lambda row: -row.rating)

    def machine_estimates(self) -> list[tuple[str, str, Estimate | None]]:
        """Key, name and estimate, best first."""
        best_first = self._machines().order_by("-rating")
        return [
            (each.machine, worded(MACHINES[each.machine].name), self._estimate(each)) for each in best_first
        ]

    def own_row(self, player_id: int) -> BoardRow | None:
        mine = self._ratings().select_related("player").filter(player=player_id).first()
        return self._row(mine, self.place_of(player_id), mine.player.name, True) if mine else None

    def place_of(self, player_id: int) -> int | None:
        ahead = _players_ahead.first(player_id, board=self)
        return None if ahead is None else ahead + 1

    def private_row(self, player_id: int) -> BoardRow | None:
        """For the player's own eyes, so a pupil has one too. It has no place."""
        mine = self._all_ratings().filter(player=player_id).first()
        return self._row(mine, None, "", True) if mine else None

    def _all_ratings(self) -> QuerySet[Rating]:
        return Rating.objects.filter(mode=self.mode.key, language=ENGLISH.code, period=self.period)

    def _ratings(self) -> QuerySet[Rating]:
        return self._all_ratings().filter(~played_by_a_pupil())

    def _machines(self) -> QuerySet[MachineRating]:
        return MachineRating.objects.filter(mode=self.mode.key, language=ENGLISH.code).defer("passage_ids")

    def _row(self, totals: Rating | MachineRating, place: int | None, name: str, is_mine: bool) -> BoardRow:
        return BoardRow(place, name, is_mine, totals.rating, totals.symbols, self._estimate(totals))

    def _estimate(self, totals: Rating | MachineRating) -> Estimate | None:
        return (
            self.mode.estimate(Tally.stored(totals.histogram, totals.moments)) if totals.histogram else None
        )


@PreparedValues
def _players_ahead(player_id: int, *, board: Board) -> QuerySet[Any, int]:
    ahead = count_of(board._ratings().filter(rating__gt=OuterRef("rating")))
    return board._ratings().filter(player=player_id).values_list(Subquery(ahead), flat=True)


def this_week(mode: Mode) -> Board:
    return Board(mode, period_of(WEEK, timezone.localdate()))


@dataclass(frozen=True)
class SiteEstimate:
    estimate: Estimate | None
    players: int
    passages: int
    symbols: int


def site_estimate() -> SiteEstimate:
    pooled: SiteEstimate | None = cache.get("site-estimate")
    if pooled is None:
        counted = Attempt.objects.filter(
            ranked=True,
            held=False,
            symbols__gt=0,
            closed_at__isnull=False,
            round__mode=DEFAULT_MODE.key,
            round__passage__corpus__language=ENGLISH.code,
        ).exclude(round__passage__corpus__origin=Corpus.Origin.ORIGINAL)
        rows = list(counted.values_list("histogram", "moments", "player", "round__passage", "symbols"))
        _, _, players, passages, symbols = zip(*rows, strict=True) if rows else ((),) * 5
        estimate = crowd_estimate(DEFAULT_MODE.estimate, [row[0] + row[1] for row in rows], players, passages)
        pooled = SiteEstimate(estimate, len(set(players)), len(set(passages)), sum(symbols))
        cache.set("site-estimate", pooled, len(rows) // _ROUNDS_A_CACHED_SECOND)
    return pooled
