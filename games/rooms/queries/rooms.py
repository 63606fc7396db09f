"""Reading rooms: who sits where, and how they stand."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from games.accounts.tokens import bare_code
from games.models import Attempt, Room, Round, Seat, Stage, Vote
from games.rooms.formats import FORMATS
from games.rooms.queries.ballots import Ballot, ballot_of
from games.rules.voting import ballot_closes_at
from games.scoring.race import places
from games.scoring.teams import TEAM_NAMES, team_means

OVERALL_ROWS = 10
# How long a page counts as there after it was last heard from: through a reload, or between two polls.
PRESENT_FOR = timedelta(seconds=8)
HOST_AWAY_AFTER = timedelta(seconds=30)
_LATELY = timedelta(hours=2)


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PODIUM = "podium"
    ENDED = "ended"


class Place(NamedTuple):
    room_id: int
    seat_id: int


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
class RoomView:
    room: Room
    round: Round | None
    seats: tuple[Standing, ...]  # Best first. Removed and empty ones too.
    ballot: Ballot | None = None
    stages: tuple[Stage, ...] = ()  # Of a lesson's plan, while the host may choose one.

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Those in the room. Someone who lent their device in the middle of a round is still in it."""
        return tuple(row for row in self.seats if not row.removed and (row.is_held or row.guess_count))

    @cached_property
    def hosts_seat_id(self) -> int | None:
        held = (row for row in self.standings if row.player_id)
        return next((row.seat_id for row in held if row.player_id == self.room.host_id), None)

    @cached_property
    def stand_in_seat_id(self) -> int | None:
        """While the host of a friends' room is away, the earliest to have joined has the controls too."""
        if not self.room.is_among_friends:
            return None
        there = self.room.seen_within(HOST_AWAY_AFTER)
        if self.hosts_seat_id in there:
            return None
        return min((row.seat_id for row in self.standings if row.seat_id in there), default=None)

    @property
    def phase(self) -> Phase:
        if self.room.ended_at:
            return Phase.ENDED
        if self.round is None:
            return Phase.LOBBY
        return Phase.PODIUM if self.round.closed_at else Phase.PLAYING

    @property
    def teams(self) -> list[TeamStanding]:
        """Someone who never started is left out of their team's mean."""
        if self.round is None or not FORMATS[self.round.format].has_teams:
            return []
        is_over = self.round.closed_at is not None
        started = [row for row in self.seats if row.has_started]
        figures = [(row.team or 0, (row.score or 0) if is_over else row.lead_bits) for row in started]
        means = team_means(figures)
        team_places = places([mean if is_over else -mean for mean in means.values()])
        teams = [
            TeamStanding(TEAM_NAMES[team], place, sum(each == team for each, _ in figures), mean)
            for (team, mean), place in zip(means.items(), team_places, strict=True)
        ]
        return sorted(teams, key=lambda team: (team.place, team.name))

    def seconds_left(self, extra_seconds: int = 0) -> float | None:
        if self.phase is not Phase.PLAYING or not (self.round and self.round.deadline):
            return None
        return self.seconds_until(self.round.deadline + timedelta(seconds=extra_seconds))

    def seconds_until(self, room_time: datetime) -> float:
        return max(0, (room_time - self.room.time).total_seconds())

    @property
    def is_due_to_close(self) -> bool:
        if self.phase is not Phase.PLAYING:
            return False
        if self.ballot:
            return self.ballot.closed
        playing = [row for row in self.standings if row.attempt_id]
        waited_for = {row.extra_seconds for row in playing if not row.closed}
        if not playing:
            # A round started for an empty room waits for its first player, for as long as it has time.
            return self.seconds_left() == 0
        return all(self.seconds_left(extra) == 0 for extra in waited_for)

    @cached_property
    def ballot_closes_at(self) -> datetime | None:
        """By the room's clock."""
        if self.ballot is None or self.phase is not Phase.PLAYING:
            return None
        simulated = {row.seat_id for row in self.standings if row.is_simulated}
        present = simulated | self.room.seen_within(PRESENT_FOR)
        return ballot_closes_at(self.ballot.voted_at, present, {row.seat_id for row in self.standings})

    @property
    def ballot_is_due(self) -> bool:
        closes_at = None if self.room.paused_at else self.ballot_closes_at
        return closes_at is not None and self.seconds_until(closes_at) == 0


@dataclass(frozen=True)
class OverallStanding:
    seat_id: int
    name: str
    place: int
    rounds: int
    score: float


def room_with_code(typed: str) -> Room | None:
    return Room.objects.filter(code=bare_code(typed)).first()


def seat_with_move_code(typed: str) -> Seat | None:
    return Seat.objects.filter(move_code=bare_code(typed), room__ended_at=None).select_related("room").first()


def seat_of(player_id: int, typed_code: str) -> Seat | None:
    return _seats_by_code(bare_code(typed_code)).filter(player=player_id).select_related("room").last()


def places_of(player_ids: Sequence[int], room_code: str) -> list[Place | None]:
    seats = _seats_by_code(room_code).filter(player__in=player_ids).values_list("player", "room", "pk")
    by_player = {player_id: Place(room_id, seat_id) for player_id, room_id, seat_id in seats}
    return [by_player.get(player_id) for player_id in player_ids]


def players_seats(room_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(room=room_id, removed=False, is_crowd=False)


def held_seats(room_id: int) -> QuerySet[Seat]:
    """A seat that was left empty keeps its results, but is not dealt in."""
    return players_seats(room_id).filter(Q(player__isnull=False) | Q(is_simulated=True))


def removed_seats(room_id: int) -> QuerySet[Seat]:
    """Those that the host may let back, which the spare seat left by merging two players is not."""
    return Seat.objects.filter(room=room_id, removed=True).exclude(
        player=None, is_simulated=False, former_players=[]
    )


def seats_lost_by(room_id: int, player_ids: Collection[int]) -> dict[int, Seat]:
    """By player, the seat that a seat code took from them. Their own comes before a borrowed one."""
    lost: dict[int, Seat] = {}
    if player_ids:
        for seat in Seat.objects.filter(room=room_id, former_players__overlap=list(player_ids)):
            lost = dict.fromkeys(seat.former_players, seat) | lost | {seat.former_players[0]: seat}
    return lost


def lost_seat(player_id: int, typed_code: str) -> Seat | None:
    """For someone with no seat: the one that was removed or moved, unless they can just take it back."""
    seats = _all_seats_by_code(bare_code(typed_code))
    seat = seats.filter(Q(player=player_id) | Q(former_players__contains=[player_id])).last()
    if seat is None:
        return None
    seat = seats.filter(player=player_id).last() or seats_lost_by(seat.room_id, [player_id])[player_id]
    return None if seat.waits_for(player_id) and not seat.removed else seat


def seat_to_go_back_to(player_id: int) -> Seat | None:
    """In a lesson that is still on, or among friends, if it was opened or played in lately."""
    lately = timezone.now() - _LATELY
    seats = Seat.objects.filter(
        Q(room__created_at__gt=lately) | Q(room__watched_at__gt=lately),
        player=player_id,
        removed=False,
        room__ended_at=None,
        room__kind__in=Room.TAUGHT + Room.AMONG_FRIENDS,
    )
    return seats.select_related("room").order_by("pk").last()


def played_from(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    guessed = Attempt.objects.filter(seat=OuterRef("pk"), guess_count__gt=0)
    return seats.filter(Exists(guessed) | Exists(Vote.objects.filter(seat=OuterRef("pk"))))


def lessons_hosted_by(player_id: int) -> QuerySet[Room]:
    return Room.objects.with_console().filter(host=player_id)


def room_on_screen(screen_key: str) -> Room | None:
    return Room.objects.with_console().filter(screen_key=screen_key).first() if screen_key.isalnum() else None


def latest_seat(player_id: int) -> Seat | None:
    """The player's seat in the last room of friends where they saw a round to its end."""
    seats = Seat.objects.filter(
        player=player_id, room__kind__in=Room.AMONG_FRIENDS, attempts__round__closed_at__isnull=False
    )
    return seats.select_related("room").order_by("-attempts__round__closed_at").first()


def current_round(room_id: int) -> Round | None:
    return Round.objects.filter(room=room_id).order_by("-number").first()


def view_of(room_id: int) -> RoomView:
    # The room is read first, so that its version never claims more than the rest shows.
    room = Room.objects.get(pk=room_id)
    round_ = current_round(room_id)
    rows = _standings_without_places(room_id, round_)
    is_over = round_ is None or round_.closed_at is not None
    is_race = round_ and FORMATS[round_.format].is_race
    return RoomView(
        room,
        round_,
        _placed(rows, is_over) if is_race else tuple(Standing(*row) for row in rows),
        ballot_of(round_) if round_ and FORMATS[round_.format].is_vote else None,
        tuple(Stage.objects.filter(competition=room.competition_id))
        if room.competition_id and is_over
        else (),
    )


def overall_standings(room_id: int, own_seat_id: int = 0, rows: int = OVERALL_ROWS) -> list[OverallStanding]:
    """The best seats and one's own, by rounds played and then by mean score over them."""
    played = Attempt.objects.placed().filter(seat__in=players_seats(room_id))
    by_rounds = defaultdict(list)
    for seat_id, name, rounds, total in played.values_list("seat", "seat__name").annotate(
        Count("pk"), Sum("score")
    ):
        by_rounds[rounds].append((total / rounds, seat_id, name))
    standings: list[OverallStanding] = []
    for rounds in sorted(by_rounds, reverse=True):
        group, ahead = sorted(by_rounds[rounds]), len(standings)
        for (score, seat_id, name), place in zip(group, places([row[0] for row in group]), strict=True):
            standings.append(OverallStanding(seat_id, name, ahead + place, rounds, score))
    return [row for row in standings if row.place <= rows or row.seat_id == own_seat_id]


def _seats_by_code(code: str) -> QuerySet[Seat]:
    return _all_seats_by_code(code).filter(removed=False)


def _all_seats_by_code(code: str) -> QuerySet[Seat]:
    """By the room's code, or by one that it had before. Oldest first."""
    known_as = Q(room__code=code) | Q(room__former_codes__contains=[code])
    return Seat.objects.filter(known_as).exclude(room__kind__in=Room.SELF_PACED).order_by("pk")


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


def _standings_without_places(room_id: int, round_: Round | None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(_STANDINGS, [round_.pk if round_ else None, room_id])
        return list(cursor.fetchall())


def _placed(rows: list[tuple[Any, ...]], is_over: bool) -> tuple[Standing, ...]:
    """Mid-round, players are at different positions, so only their lead over the machine compares."""
    started = [row for row in rows if row[_GUESS_COUNT] and not row[_LEFT_OUT]]
    figures = [(row[_SCORE] or 0) if is_over else -row[_LEAD_BITS] for row in started]
    placed = [Standing._make((*row, place)) for row, place in zip(started, places(figures), strict=True)]
    return (
        *sorted(placed, key=attrgetter("place")),
        *(Standing(*row) for row in rows if row[_LEFT_OUT] or not row[_GUESS_COUNT]),
    )
