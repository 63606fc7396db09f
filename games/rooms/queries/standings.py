"""How a room's seats and teams stand, in one round and over all."""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Sum

from games.models import Attempt, Round
from games.rooms.queries.seats import players_seats
from games.scoring.race import places

OVERALL_ROWS = 10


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
    attempt_id: str | None = None
    position: int = 0
    guess_count: int = 0
    closed: bool = False
    score: float | None = None
    lead_bits: float = 0
    half: int | None = None
    left_out: bool = False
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


@dataclass(frozen=True)
class OverallStanding:
    seat_id: int
    name: str
    place: int
    rounds: int
    score: float


def overall_standings(room_id: int, own_seat_id: int = 0, rows: int = OVERALL_ROWS) -> list[OverallStanding]:
    """The best seats and one's own, by rounds played and then by mean score over them."""
    played = Attempt.objects.placed().filter(seat__in=players_seats(room_id))
    totals = played.values_list("seat", "seat__name").annotate(Count("pk"), Sum("score"))
    by_rounds = defaultdict(list)
    for seat_id, name, rounds, total in totals:
        by_rounds[rounds].append((total / rounds, seat_id, name))
    standings: list[OverallStanding] = []
    for rounds in sorted(by_rounds, reverse=True):
        group, ahead = sorted(by_rounds[rounds]), len(standings)
        for (score, seat_id, name), place in zip(group, places([row[0] for row in group]), strict=True):
            standings.append(OverallStanding(seat_id, name, ahead + place, rounds, score))
    return [row for row in standings if row.place <= rows or row.seat_id == own_seat_id]


# In SQL, because a hall's is read every second, and the ORM's work on it held up verdicts.
_STANDINGS = """
SELECT seat.id, seat.name, seat.player_id, seat.team, seat.extra_seconds, seat.is_simulated, seat.move_code,
    pupil.label, holder.id IS NOT NULL, seat.removed,
    attempt.id::text, coalesce(attempt.position, 0), coalesce(attempt.guess_count, 0),
    attempt.score IS NOT NULL, coalesce(attempt.score, attempt.cost_bits / nullif(attempt.symbols, 0)),
    coalesce(attempt.lead_bits, 0), attempt.half, coalesce(attempt.left_out, false)
FROM games_seat seat
LEFT JOIN accounts_pupil pupil ON pupil.id = seat.pupil_id
LEFT JOIN accounts_pupil holder
    ON holder.school_class_id = pupil.school_class_id AND holder.player_id = seat.player_id
LEFT JOIN games_attempt attempt ON attempt.seat_id = seat.id AND attempt.round_id = %s
WHERE seat.room_id = %s AND NOT seat.is_crowd
AND (
    seat.player_id IS NOT NULL OR seat.is_simulated OR seat.former_players <> '{}'
    OR attempt.score IS NOT NULL AND attempt.guess_count > 0 AND NOT attempt.left_out
)
ORDER BY seat.id
"""
_GUESS_COUNT, _SCORE, _LEAD_BITS, _LEFT_OUT = map(
    Standing._fields.index, ("guess_count", "score", "lead_bits", "left_out")
)


def round_standings(room_id: int, round_: Round | None, with_places: bool) -> tuple[Standing, ...]:
    with connection.cursor() as cursor:
        cursor.execute(_STANDINGS, [round_.pk if round_ else None, room_id])
        rows = cursor.fetchall()
    if round_ and with_places:
        return _placed(rows, is_over=round_.closed_at is not None)
    return tuple(Standing(*row) for row in rows)


def _placed(rows: list[tuple[Any, ...]], is_over: bool) -> tuple[Standing, ...]:
    """Mid-round, players are at different positions, so only their lead over the machine compares."""
    started = [row for row in rows if row[_GUESS_COUNT] and not row[_LEFT_OUT]]
    figures = [(row[_SCORE] or 0) if is_over else -row[_LEAD_BITS] for row in started]
    placed = [Standing._make((*row, place)) for row, place in zip(started, places(figures), strict=True)]
    return (
        *sorted(placed, key=attrgetter("place")),
        *(Standing(*row) for row in rows if row[_LEFT_OUT] or not row[_GUESS_COUNT]),
    )
