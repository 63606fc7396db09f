"""A week worked out from its rounds, in the same queries however large the league."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import Count, Q, Sum
from django.utils import timezone

from corpora.models import Passage
from games.accounts.models import Pupil
from games.models import Entrant, League, LeagueRound, Par
from games.play.queries.nicknames import latest_nickname
from games.rules.registry import DEFAULT_MODE
from games.scoring.league import ROUNDS_A_WEEK, round_points, team_figure
from games.scoring.rating import par_without

# A round that Play dealt as ranked keeps its turn though it is unranked later, or that would be a free go.
_FIRST_ROUNDS = """
SELECT member.id, first.* FROM unnest(%(players)s::bigint[]) AS member(id) CROSS JOIN LATERAL (
    SELECT
        date_part('epoch', attempt.started_at),
        CASE WHEN attempt.held AND attempt.id <> ALL(%(cleared)s::uuid[]) THEN attempt.id END,
        coalesce(attempt.closed_at >= %(end)s, true),
        attempt.charged_symbols = 0 AND (attempt.ranked OR attempt.id = ANY(%(carried)s::uuid[])),
        attempt.game_par_id,
        attempt.score
    FROM games_attempt attempt
    WHERE attempt.player_id = member.id AND attempt.started_at >= %(start)s AND attempt.started_at < %(end)s
        AND attempt.seat_id IS NULL AND attempt.daily_id IS NULL
        AND (SELECT mode FROM games_round WHERE id = attempt.round_id) = %(mode)s
        AND (
            attempt.ranked OR attempt.recognised_on IS NOT NULL OR attempt.id = ANY(%(carried)s::uuid[])
            OR attempt.ghost_id IS NULL AND attempt.script IS NULL AND NOT attempt.brought_unseen AND (
                SELECT passage.pool FROM games_round round
                JOIN corpora_passage passage ON passage.id = round.passage_id
                WHERE round.id = attempt.round_id
            ) = %(pool)s
        )
    ORDER BY attempt.started_at LIMIT %(most)s
) first
"""


class CountedRound(NamedTuple):
    began: float  # As a timestamp.
    points: int
    is_open: bool
    held_id: UUID | None


@dataclass(slots=True)
class Member:
    """A person, who is several players if their places in a class were merged."""

    pupil_id: int | None
    player_id: int
    rounds: list[CountedRound]
    points: int


class Score(NamedTuple):
    points: int
    members: int
    played: int


# The ids of the entrant, the main pupil, this pupil and its player, and when it was removed.
_Place = tuple[int, int | None, int | None, int, datetime | None]


def members_in(league: League, week: int, entrants: Sequence[Entrant]) -> dict[int, list[Member]]:
    """By entrant, everyone who was on its roll at any time in the week, with the rounds that count."""
    places = _places(league, week, entrants)
    rounds = _first_rounds(league, week, {player_id for _, _, _, player_id, _ in places})
    rolls: dict[int, dict[int | None, Member]] = {entrant.pk: {} for entrant in entrants}
    for entrant_id, main_id, pupil_id, player_id, removed_at in places:
        own = rounds.get(player_id, [])
        if removed_at:
            own = [each for each in own if each.began < removed_at.timestamp()]
        if other := rolls[entrant_id].get(main_id):
            own = sorted(own + other.rounds)[:ROUNDS_A_WEEK]
            if pupil_id != main_id:
                player_id = other.player_id
        points = sum([each.points for each in own])
        rolls[entrant_id][main_id] = Member(main_id, player_id, own, points)
    return {entrant_id: list(roll.values()) for entrant_id, roll in rolls.items()}


def nicknames(members: Iterable[Member]) -> dict[int | None, str]:
    """By pupil, as their class knows them. Only a few are ever shown, so the roll is read without them."""
    pupils = Pupil.with_removed.filter(pk__in=[each.pupil_id for each in members if each.pupil_id])
    return dict(pupils.values_list("pk", latest_nickname()))


def score_of(league: League, members: Sequence[Member]) -> Score:
    """In whole points, so that the weeks add up to the season as they are shown."""
    points = [member.points for member in members if member.points]
    figure = sum(points) if league.is_among_friends else team_figure(points, len(members))
    return Score(round(figure), len(members), len(points))


def _places(league: League, week: int, entrants: Sequence[Entrant]) -> list[_Place]:
    if league.is_among_friends:
        return [(each.pk, None, None, each.player_id, None) for each in entrants if each.player_id]
    pupils = Pupil.with_removed.filter(
        Q(removed_at=None) | Q(removed_at__gt=_start(league, week)),
        school_class__in={entrant.school_class_id for entrant in entrants},
        joined_at__lt=league.start_of(week + 1),
    ).values_list("school_class", "merged_into", "pk", "player", "removed_at")
    if league.is_of_houses:
        housed = dict(
            Entrant.housed.through.objects.filter(entrant__in=entrants).values_list("pupil", "entrant")
        )
        return [
            (housed[main or pk], main or pk, pk, player_id, removed_at)
            for _, main, pk, player_id, removed_at in pupils
            if (main or pk) in housed
        ]
    entered = {entrant.school_class_id: entrant.pk for entrant in entrants}
    return [
        (entered[class_id], main or pk, pk, player_id, removed_at)
        for class_id, main, pk, player_id, removed_at in pupils
    ]


def _start(league: League, week: int) -> datetime:
    return max(league.start_of(week), league.opened_at)


def _first_rounds(league: League, week: int, player_ids: Collection[int]) -> dict[int, list[CountedRound]]:
    start, end = _start(league, week), league.start_of(week + 1)
    exceptions = LeagueRound.objects.filter(league=league, attempt__started_at__range=(start, end))
    values: dict[str, Any] = {
        "players": sorted(player_ids),
        "start": start,
        "end": end,
        "cleared": [each.attempt_id for each in exceptions if each.is_cleared],
        "carried": [each.attempt_id for each in exceptions if each.is_carried],
        "mode": DEFAULT_MODE.key,
        "pool": Passage.Pool.RANKED.value,
        "most": ROUNDS_A_WEEK,
    }
    with connection.cursor() as cursor:
        cursor.execute(_FIRST_ROUNDS, values)
        rows = cursor.fetchall()
    pars = _pars_at(end, {row[5] for row in rows} - {None})
    unfinished = round_points(0, 1, is_finished=False)
    rounds = defaultdict(list)
    for player_id, began, held_id, is_open, is_whole, par_id, score in rows:
        if held_id:
            points = 0
        elif is_whole and not is_open and par_id:
            bits, symbols = pars[par_id]
            points = round_points(bits - score * symbols, symbols)
        else:
            points = unfinished
        rounds[player_id].append(CountedRound(began, points, is_open, held_id))
    return rounds


def _pars_at(moment: datetime, par_ids: Collection[int]) -> dict[int, tuple[float, int]]:
    """Each one's bits and symbols, without the rounds that have set it since. So a week can close late."""
    pars = Par.objects.filter(pk__in=par_ids).values_list("pk", "bits", "symbols", "players")
    if moment > timezone.now():
        return {pk: (bits, symbols) for pk, bits, symbols, _ in pars}
    since = Q(attempts__closed_at__gte=moment, attempts__sets_par=True, attempts__held=False)
    later = pars.annotate(
        count=Count("attempts", since), scores=Sum("attempts__score", filter=since, default=0)
    )
    return {
        pk: (par_without(bits, players, count, scores * symbols), symbols)
        for pk, bits, symbols, players, count, scores in later
    }
