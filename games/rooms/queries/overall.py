"""How a room's seats stand over all its finished rounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.models import Attempt, Round
from games.play.queries.rounds import game_of
from games.rooms.queries.seats import players_seats
from games.rooms.queries.standings import final_points, found_anything
from games.scoring.race import places

OVERALL_ROWS = 10


@dataclass(frozen=True)
class OverallStanding:
    seat_id: int
    name: str
    place: int
    rounds: int
    points: int


def overall_standings(room_id: int, own_seat_id: int = 0, rows: int = OVERALL_ROWS) -> list[OverallStanding]:
    """The best seats and one's own, by the sum of the points that each podium showed."""
    finished = Round.objects.filter(room=room_id, closed_at__isnull=False).select_related("passage__corpus")
    games = {round_.pk: game_of(round_) for round_ in finished}
    played = Attempt.objects.placed().filter(round__in=list(games), seat__in=players_seats(room_id))
    points: Counter[tuple[int, str]] = Counter()
    rounds: Counter[int] = Counter()
    for round_id, seat_id, name, score in played.values_list("round", "seat", "seat__name", "score"):
        points[seat_id, name] += final_points(games[round_id], score or 0)
        rounds[seat_id] += 1
    ranked = sorted(points.items(), key=lambda each: (-each[1], each[0]))
    return [
        OverallStanding(seat_id, name, place, rounds[seat_id], total)
        for ((seat_id, name), total), place in zip(ranked, places([-each for _, each in ranked]), strict=True)
        if place <= rows or seat_id == own_seat_id
    ]


def has_overall_winner(standings: Sequence[OverallStanding]) -> bool:
    first = [row.seat_id for row in standings if row.place == 1]
    return found_anything(Attempt.objects.placed().filter(seat__in=first))
