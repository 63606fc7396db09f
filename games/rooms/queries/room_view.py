"""A room at one moment: all that its screens show, and what is due to happen in it."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

from games.models import PlannedRound, PlannedScene, Room, Round
from games.play.queries.rounds import puzzle_of
from games.rooms.formats.format import Format
from games.rooms.formats.registry import DEFAULT_FORMAT, FORMATS
from games.rooms.queries.ballots import Ballot
from games.rooms.queries.finals import final_team_names
from games.rooms.queries.rooms import current_round
from games.rooms.queries.standings import (
    Standing,
    TeamStanding,
    found_anything,
    round_standings,
    team_standings,
)
from games.rules.puzzle import Puzzle
from games.rules.voting import ballot_closes_at

# How long a page counts as there after it was last heard from: through a reload, or between two polls.
PRESENT_FOR = timedelta(seconds=8)
HOST_AWAY_AFTER = timedelta(seconds=30)


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PODIUM = "podium"
    ENDED = "ended"


@dataclass(frozen=True)
class RoomView:
    room: Room
    round: Round | None
    format: Format
    seats: tuple[Standing, ...]  # Best first. Removed and empty ones too.
    ballot: Ballot | None = None
    stages: tuple[PlannedRound, ...] = ()  # Of a lesson's plan, while the host may choose one.
    puzzle: Puzzle | None = None  # Where all play the same one.
    has_winner: bool = False  # The round is over, and someone in first place made a right guess.
    final_teams: dict[int, str] = field(default_factory=dict)  # In a league's final, their names.
    scenes: tuple[PlannedScene, ...] = ()  # Read along with the stages.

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
        if self.round is None or self.puzzle is None or not self.format.ranks_teams:
            return []
        return team_standings(self._memberships, self.puzzle, is_over=self.round.closed_at is not None)

    @cached_property
    def _memberships(self) -> list[tuple[str, Standing]]:
        """Someone who never started is left out of their team's mean."""
        started = (row for row in self.seats if row.has_started)
        return [(team, row) for row in started if (team := self.team_of(row))]

    def team_of(self, row: Standing) -> str | None:
        if self.room.is_final:
            return self.final_teams.get(row.team or 0)
        return self.format.team_name(row.team, row.half)

    @property
    def leading_seat_ids(self) -> list[int]:
        if first := {team.name for team in self.teams if team.place == 1}:
            return [row.seat_id for team, row in self._memberships if team in first]
        return [row.seat_id for row in self.seats if row.place == 1]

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


def view_of(room_id: int) -> RoomView:
    view = _view_of(room_id)
    return replace(view, final_teams=final_team_names(room_id)) if view.room.is_final else view


def _view_of(room_id: int) -> RoomView:
    # The room is read first, so that its version never claims more than the rest shows.
    room = Room.objects.get(pk=room_id)
    round_ = current_round(room_id)
    format_ = FORMATS[round_.format] if round_ else DEFAULT_FORMAT
    seats = round_standings(room_id, round_, with_places=format_.ranks_players)
    may_choose = room.plan_id and (round_ is None or round_.closed_at)
    stages = tuple(PlannedRound.objects.filter(plan=room.plan_id)) if may_choose else ()
    scenes = tuple(PlannedScene.objects.filter(plan=room.plan_id)) if may_choose else ()
    if round_ is None:
        return RoomView(room, None, format_, seats, stages=stages, scenes=scenes)
    puzzle = None if format_.is_scripted else puzzle_of(round_)
    view = RoomView(room, round_, format_, seats, format_.ballot(round_), stages, puzzle, scenes=scenes)
    if not round_.closed_at:
        return view
    return replace(view, has_winner=found_anything(round_.attempts.filter(seat__in=view.leading_seat_ids)))
