"""A league's table: the weeks that were closed, and the running one as it stands."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.core.cache import cache

from games.leagues.queries.entrants import entrants_of, is_in_table, names_for, shown_name
from games.leagues.queries.weeks import Member, Score, members_in, nicknames, score_of
from games.models import Entrant, EntrantWeek, League, MemberWeek
from games.scoring.race import places

STARS_SHOWN = 5
_MEMBERS_A_CACHED_SECOND = 500


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    name: str
    place: int | None  # None until it has scored.
    points: int  # The season's, with the running week.
    movement: int  # Places gained in the latest week in which anyone scored.
    wins: int
    weeks: dict[int, Score]  # By number, with the running week.
    this_week: Score | None

    @property
    def fall(self) -> int:
        return -self.movement


@dataclass(frozen=True)
class EndedWeek:
    number: int
    first_day: date
    last_day: date
    winners: list[str]
    points: int


class Star(NamedTuple):
    nickname: str
    team: str
    points: int


@dataclass(frozen=True)
class Table:
    league: League
    rows: list[Row]
    ended_weeks: list[EndedWeek]
    members: dict[int, list[Member]]  # In the running week, by entrant.

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.place == 1]

    def held_rounds(self, row: Row) -> int:
        members = self.members.get(row.entrant.pk, ())
        return sum(bool(each.held_id) for member in members for each in member.rounds)

    @property
    def stars(self) -> list[Star]:
        """The running week's best members."""
        everyone = (
            (member, row.name) for row in self.rows for member in self.members.get(row.entrant.pk, ())
        )
        best = heapq.nlargest(STARS_SHOWN, everyone, key=lambda pair: pair[0].points)
        best = [(member, team) for member, team in best if member.points]
        known_as = nicknames(member for member, _ in best)
        return [Star(known_as.get(member.pupil_id, team), team, member.points) for member, team in best]


class WeekRow(NamedTuple):
    name: str
    result: EntrantWeek


def table_of(league: League, viewer_id: int | None = None) -> Table:
    """For a league that has been through `caught_up`."""
    everyone = list(entrants_of(league))
    entrants = [each for each in everyone if is_in_table(league, each)]
    names, running = names_for(league, everyone, viewer_id), league.running_week
    scores: dict[int, dict[int, Score]] = defaultdict(dict)
    winners, best = defaultdict(list), {}
    results = EntrantWeek.objects.filter(entrant__league=league).order_by("week", "entrant")
    for entrant_id, week, place, points, roll, played in results.values_list(
        "entrant", "week", "place", "points", "members", "played"
    ):
        scores[entrant_id][week] = Score(points, roll, played)
        if place == 1:
            winners[week].append(entrant_id)
            best[week] = points
    members = {}
    if running:
        members = _running_members(league, running, entrants)
        for each in entrants:
            scores[each.pk][running] = score_of(league, members[each.pk])

    weeks = {each.pk: scores[each.pk] for each in entrants}
    latest = max((week for own in weeks.values() for week, score in own.items() if score.points), default=0)
    totals = _totals(weeks, latest)
    now, before = places_by_points(totals), places_by_points(_totals(weeks, latest - 1))
    wins = Counter(entrant_id for ids in winners.values() for entrant_id in ids)
    rows = [
        Row(
            entrant=each,
            name=names[each.pk],
            place=now.get(each.pk),
            points=totals[each.pk],
            movement=before[each.pk] - now[each.pk] if each.pk in before else 0,
            wins=wins[each.pk],
            weeks=weeks[each.pk],
            this_week=weeks[each.pk][running] if running else None,
        )
        for each in entrants
    ]
    ended = [
        EndedWeek(
            n, league.first_day(n), league.last_day(n), [names[pk] for pk in winners[n]], best.get(n, 0)
        )
        for n in range(1, league.weeks_closed + 1)
    ]
    return Table(league, sorted(rows, key=lambda row: -row.points), ended, members)


def _running_members(league: League, week: int, entrants: Sequence[Entrant]) -> dict[int, list[Member]]:
    """Kept for longer the larger the league, and not at all for a few classes."""
    key = f"league-week-{league.pk}-{week}-{hash(tuple(each.pk for each in entrants))}"
    members: dict[int, list[Member]] | None = cache.get(key)
    if members is None:
        members = members_in(league, week, entrants)
        cache.set(key, members, sum(map(len, members.values())) // _MEMBERS_A_CACHED_SECOND)
    return members


def ended_week(league: League, week: int, viewer_id: int | None = None) -> list[WeekRow]:
    """With those who have since left."""
    names = names_for(league, list(entrants_of(league)), viewer_id)
    results = EntrantWeek.objects.filter(entrant__league=league, week=week).order_by("-points", "entrant")
    return [WeekRow(names[result.entrant_id], result) for result in results]


def stars_of(league: League, week: int) -> list[Star]:
    """An ended week's best members."""
    members = MemberWeek.objects.filter(entrant__league=league, week=week, points__gt=0)
    best = members.order_by("-points", "pk")[:STARS_SHOWN]
    names = names_for(league, list(entrants_of(league)), None)
    return [Star(shown_name(each.nickname), names[each.entrant_id], each.points) for each in best]


def places_by_points(points: Mapping[int, int]) -> dict[int, int]:
    """Ties share the higher place, and no points earn no place."""
    scorers = [key for key, each in points.items() if each]
    return dict(zip(scorers, places([-points[key] for key in scorers]), strict=True))


def _totals(weeks: Mapping[int, Mapping[int, Score]], last_week: int) -> dict[int, int]:
    return {pk: sum(s.points for week, s in own.items() if week <= last_week) for pk, own in weeks.items()}
