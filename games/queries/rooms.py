"""Reading rooms: who sits where, and how they stand."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.db.models import Count, Sum
from django.utils import timezone

from games.models import Attempt, Room, Round, Seat
from guessgame.core.scoring.race import places

OVERALL_ROWS = 10


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PODIUM = "podium"


@dataclass(frozen=True)
class Standing:
    """One seat's totals. No text and no per-position figure, so any seat may see any other's."""

    seat_id: int
    name: str
    is_host: bool
    place: int | None = None
    attempt_id: UUID | None = None
    position: int = 0
    started: bool = False
    closed: bool = False
    score: float | None = None
    lead_bits: float = 0
    deadline: datetime | None = None


@dataclass(frozen=True)
class RoomView:
    room: Room
    round: Round | None
    standings: tuple[Standing, ...]

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return Phase.LOBBY
        return Phase.PODIUM if self.round.closed_at else Phase.PLAYING

    @property
    def is_due_to_close(self) -> bool:
        now = timezone.now()
        return self.phase is Phase.PLAYING and all(
            row.closed or (row.deadline and row.deadline <= now) for row in self.standings if row.attempt_id
        )


@dataclass(frozen=True)
class OverallStanding:
    seat_id: int
    name: str
    place: int
    rounds: int
    score: float


def room_with_code(typed: str) -> Room | None:
    code = re.sub("[^A-Z0-9]", "", typed.upper())
    return Room.objects.filter(code=code).first()


def seat_of(player_id: int, room_code: str) -> Seat | None:
    return Seat.objects.filter(player=player_id, room__code=room_code).first()


def latest_seat(player_id: int) -> Seat | None:
    """The player's seat in the last room where they saw a round to its end."""
    seats = Seat.objects.filter(player=player_id, attempts__round__closed_at__isnull=False)
    return seats.select_related("room").order_by("-attempts__round__closed_at").first()


def current_round(room_id: int) -> Round | None:
    return Round.objects.filter(room=room_id).order_by("-number").first()


def view_of(room_id: int) -> RoomView:
    # The room is read first, so that its version never claims more than the rest shows.
    room = Room.objects.get(pk=room_id)
    round_ = current_round(room_id)
    seats = room.seats.order_by("pk").values_list("pk", "name", "player", "extra_seconds")
    totals = {row["seat"]: row for row in _totals(round_)} if round_ else {}
    ranked_by = {
        seat_id: key for seat_id, row in totals.items() if (key := _rank_key(row, round_)) is not None
    }
    place_of = dict(zip(ranked_by, places(list(ranked_by.values())), strict=True))
    standings = []
    for seat_id, name, player_id, extra_seconds in seats:
        is_host = player_id is not None and player_id == room.host_id
        if round_ is None or (row := totals.get(seat_id)) is None:
            standings.append(Standing(seat_id, name, is_host))
            continue
        running_score = row["cost_bits"] / row["symbols"] if row["symbols"] else None
        standings.append(
            Standing(
                seat_id,
                name,
                is_host,
                place=place_of.get(seat_id),
                attempt_id=row["id"],
                position=row["position"],
                started=row["guess_count"] > 0,
                closed=row["closed_at"] is not None,
                score=row["score"] if round_.closed_at else running_score,
                lead_bits=row["lead_bits"],
                deadline=round_.deadline and round_.deadline + timedelta(seconds=extra_seconds),
            )
        )
    return RoomView(
        room, round_, tuple(sorted(standings, key=lambda row: (row.place is None, row.place or 0)))
    )


def overall_standings(room_id: int, own_seat_id: int) -> list[OverallStanding]:
    """The best seats and one's own, by rounds played and then by mean score over them."""
    played = Attempt.objects.filter(round__room=room_id, round__closed_at__isnull=False, guess_count__gt=0)
    rows = played.values_list("seat", "seat__name").annotate(rounds=Count("pk"), total=Sum("score"))
    by_rounds = defaultdict(list)
    for seat_id, name, rounds, total in rows:
        by_rounds[rounds].append((total / rounds, seat_id, name))
    standings: list[OverallStanding] = []
    for rounds in sorted(by_rounds, reverse=True):
        group, ahead = sorted(by_rounds[rounds]), len(standings)
        for (score, seat_id, name), place in zip(group, places([row[0] for row in group]), strict=True):
            standings.append(OverallStanding(seat_id, name, ahead + place, rounds, score))
    return [row for index, row in enumerate(standings) if index < OVERALL_ROWS or row.seat_id == own_seat_id]


def _totals(round_: Round) -> Any:
    fields = (
        "id",
        "seat",
        "position",
        "symbols",
        "guess_count",
        "cost_bits",
        "lead_bits",
        "score",
        "closed_at",
    )
    return round_.attempts.values(*fields)


def _rank_key(row: dict[str, Any], round_: Round | None) -> float | None:
    if not row["guess_count"]:
        return None
    # Mid-round, players are at different positions, so only their lead over the machine compares.
    return float(row["score"] if round_ and round_.closed_at else -row["lead_bits"])
