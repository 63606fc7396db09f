"""How a room's seats and teams stand in one round."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from statistics import fmean
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from pydantic_core import from_json

from games.models import Attempt, Round
from games.play.queries.rounds import puzzle_of
from games.rules.game import Game
from games.rules.puzzle import Puzzle
from games.scoring.race import places


class Standing(NamedTuple):
    """One seat and its totals. `live/bulletin.py` decides who is told which."""

    seat_id: int
    name: str
    player_id: int | None
    team: int | None
    extra_seconds: int
    is_simulated: bool
    move_code: str | None
    label: str | None
    is_in_class: bool  # Its player, who may only have lent a device.
    removed: bool
    wants_rematch: bool
    attempt_id: str | None = None
    position: int = 0
    guess_count: int = 0
    closed: bool = False
    score: float | None = None
    lead_bits: float = 0
    half: int | None = None
    left_out: bool = False
    cost_bits: float = 0
    # These three are only for those who have started, in a format that ranks players.
    points: int | None = None
    lead_points: int | None = None  # Over the machine, at the same position.
    place: int | None = None

    @property
    def is_held(self) -> bool:
        return self.player_id is not None or self.is_simulated

    @property
    def has_started(self) -> bool:
        """And counts in this round."""
        return self.guess_count > 0 and not self.left_out


class TeamStanding(NamedTuple):
    name: str
    place: int
    players: int
    figure: float  # The mean score once the round is over, and until then the mean lead.
    points: int
    lead_points: int


def final_points(game: Game, score: float) -> int:
    """For a score over the whole round, with any charge in it."""
    return round(game.points(score * game.symbols, len(game.questions)))


def found_anything(attempts: QuerySet[Attempt]) -> bool:
    """Whether any of these closed attempts made a right guess."""
    histograms = attempts.values_list("histogram", flat=True)
    return any(any(counts[: len(counts) // 2]) for counts in histograms)


# The seats of a `room` at a `round`, as JSON, so that a feed can tell at a glance that nothing has changed.
SEATS_SQL = """(
SELECT coalesce(json_agg(json_build_array(
    seat.id, seat.name, seat.player_id, seat.team, seat.extra_seconds, seat.is_simulated, seat.move_code,
    pupil.label, holder.id IS NOT NULL, seat.removed, coalesce(seat.wants_rematch_of = round.number, false),
    attempt.id, coalesce(attempt.position, 0), coalesce(attempt.guess_count, 0),
    attempt.score IS NOT NULL, coalesce(attempt.score, attempt.cost_bits / nullif(attempt.symbols, 0)),
    coalesce(attempt.lead_bits, 0), attempt.half, coalesce(attempt.left_out, false), attempt.cost_bits
) ORDER BY seat.id), '[]')::text
FROM games_seat seat
LEFT JOIN accounts_pupil pupil ON pupil.id = seat.pupil_id
LEFT JOIN accounts_pupil holder
    ON holder.school_class_id = pupil.school_class_id AND holder.player_id = seat.player_id
LEFT JOIN games_attempt attempt ON attempt.seat_id = seat.id AND attempt.round_id = round.id
WHERE seat.room_id = room.id AND NOT seat.is_crowd
AND (
    seat.player_id IS NOT NULL OR seat.is_simulated OR seat.former_players <> '{}'
    OR attempt.score IS NOT NULL AND attempt.guess_count > 0 AND NOT attempt.left_out
))"""
_STANDINGS = (
    f"SELECT {SEATS_SQL} FROM (SELECT %s AS id) room, (SELECT %s::bigint AS id, %s::int AS number) round"
)
_POSITION, _GUESS_COUNT, _SCORE, _LEFT_OUT, _COST_BITS = map(
    Standing._fields.index, ("position", "guess_count", "score", "left_out", "cost_bits")
)


def round_standings(room_id: int, round_: Round | None, with_places: bool) -> tuple[Standing, ...]:
    with connection.cursor() as cursor:
        cursor.execute(_STANDINGS, [room_id, *((round_.pk, round_.number) if round_ else (None, None))])
        (seats_json,) = cursor.fetchone()
    puzzle = puzzle_of(round_) if round_ and with_places else None
    return standings_from(seats_json, puzzle, is_over=bool(round_ and round_.closed_at))


def standings_from(seats_json: str, placed_on: Puzzle | None, is_over: bool = False) -> tuple[Standing, ...]:
    rows = from_json(seats_json)
    return _placed(rows, placed_on, is_over) if placed_on else tuple(Standing(*row) for row in rows)


def _placed(rows: list[list[Any]], puzzle: Puzzle, is_over: bool) -> tuple[Standing, ...]:
    """Mid-round, players are at different positions, so only their lead over the machine compares."""
    started = [row for row in rows if row[_GUESS_COUNT] and not row[_LEFT_OUT]]
    game, machine = puzzle.game, puzzle.opponent_points
    if is_over:
        scores = [row[_SCORE] or 0 for row in started]
        points = [final_points(game, score) for score in scores]
        leads = [each - machine[-1] for each in points]
    else:
        points = [round(game.points(row[_COST_BITS], row[_POSITION])) for row in started]
        leads = [each - machine[row[_POSITION]] for each, row in zip(points, started, strict=True)]
    figures = zip(points, leads, places(scores if is_over else [-lead for lead in leads]), strict=True)
    placed = [Standing._make((*row, *each)) for row, each in zip(started, figures, strict=True)]
    return (
        *sorted(placed, key=attrgetter("place")),
        *(Standing(*row) for row in rows if row[_LEFT_OUT] or not row[_GUESS_COUNT]),
    )


def team_standings(
    memberships: Iterable[tuple[str, Standing]], puzzle: Puzzle, is_over: bool
) -> list[TeamStanding]:
    members = defaultdict(list)
    for team, row in memberships:
        members[team].append(row)
    teams = [_team(name, rows, puzzle, is_over) for name, rows in members.items()]
    team_places = places([team.figure if is_over else -team.lead_points for team in teams])
    placed = (team._replace(place=place) for team, place in zip(teams, team_places, strict=True))
    return sorted(placed, key=attrgetter("place", "name"))


def _team(name: str, rows: Sequence[Standing], puzzle: Puzzle, is_over: bool) -> TeamStanding:
    if is_over:
        figure = fmean([row.score or 0 for row in rows])
        points = final_points(puzzle.game, figure)
        lead = points - puzzle.opponent_points[-1]
    else:
        figure = fmean([row.lead_bits for row in rows])
        points = round(fmean([row.points or 0 for row in rows]))
        lead = round(fmean([row.lead_points or 0 for row in rows]))
    return TeamStanding(name, 0, len(rows), figure, points, lead)
