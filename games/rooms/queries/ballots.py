"""Where a round of the room against the machine stands."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from games.models import Attempt, Round, Vote
from games.play.queries.attempts import state_of
from games.play.queries.rounds import puzzle_of
from games.rules.game import State
from games.rules.puzzle import Puzzle


@dataclass(frozen=True)
class Ballot:
    puzzle: Puzzle
    state: State  # The room's play so far.
    closed: bool
    votes: dict[int, str]  # By seat, on the symbol now being guessed.
    last_votes: dict[int, str]
    voted_at: dict[int, datetime]  # By the room's clock.


def ballot_of(round_: Round) -> Ballot:
    attempt = Attempt.objects.select_related("round").get(round=round_, seat__is_crowd=True)
    state = state_of(attempt)
    recent = Vote.objects.filter(round=round_, position__in=(state.position - 1, state.position))
    rows = list(recent.values_list("position", "seat", "value", F("made_at") - F("clock_slow_by")))
    votes = {seat: value for position, seat, value, _ in rows if position == state.position}
    last_votes = {seat: value for position, seat, value, _ in rows if position != state.position}
    voted_at = {seat: moment for position, seat, _, moment in rows if position == state.position}
    return Ballot(puzzle_of(round_), state, attempt.closed_at is not None, votes, last_votes, voted_at)


def vote_of(seat_id: int, round_id: int, position: int) -> str | None:
    votes = Vote.objects.filter(seat=seat_id, round=round_id, position=position)
    return votes.values_list("value", flat=True).first()
