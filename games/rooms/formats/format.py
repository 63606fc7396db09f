"""What a format is: how a room plays one round. The defaults are a race's."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple
from uuid import UUID

from games.models import Attempt, Round, Seat
from games.play.actions.closing import settle
from games.play.actions.starting import deal_in
from games.play.queries.rounds import puzzle_with_latest_machines
from games.rooms.queries.ballots import Ballot
from games.rules.game import State
from games.rules.puzzle import Puzzle
from games.scoring.race import charge_unreached


class Wording(NamedTuple):
    """What the screens say in a round where nobody is ranked. Scripts word all but the question."""

    title: str
    task: str
    over: str
    question: str  # For the teacher to ask.
    next_step: str | None = None  # On the button that starts it.


class Format:
    key: ClassVar[str]  # Stored with each round. Up to 16 characters.
    name: ClassVar[str]  # Like its other words, an English mark for `worded`.
    summary: ClassVar[str]
    seconds_a_symbol = 8  # An allowance for planning, not a measurement.
    fixed: ClassVar[Mapping[str, Any]] = {}  # The settings that a teacher cannot choose.
    unit: str | None = None  # What a position is called, if not what the mode calls it.
    source: str | None = None  # Where the text comes from, if not just from the planned passage.
    plays_passage = True  # If not, a plan keeps one only for homework, which drops formats.
    next_step: "Format | None" = None  # A second round, which the same stage goes on to.
    is_plannable = True
    ranks_players = True
    ranks_teams = False
    is_vote = False  # The room has one attempt, and its seats vote on each guess.
    is_scripted = False  # Players get different questions, so nobody has a score.
    unranked: Wording | None = None
    debrief_template = "rooms/debrief.html"
    is_one_class = True  # If not, a debrief speaks of “the room”.

    @property
    def needs_a_room(self) -> bool:
        return self.ranks_teams or not self.ranks_players

    def deal(self, round_: Round, seats: Sequence[Seat]) -> None:
        """Bring seats into a round of a locked room: all as it starts, even none, and later each newcomer."""
        deal_in(round_, seats)

    def form_teams(self, round_: Round, seats: Sequence[Seat]) -> None:
        """For seats that have none. Also asked of those that come once the round is over."""

    def team_name(self, team: int | None, half: int | None) -> str | None:
        """From `Seat.team`, which lasts as long as the room, or `Attempt.half`, which lasts one round."""
        return None

    def ballot(self, round_: Round) -> Ballot | None:
        return None

    def settle(self, round_: Round, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
        """Score the attempts that are still open as the round ends. Only those have states."""
        puzzle = puzzle_with_latest_machines(round_)
        # Those who were removed are charged like the rest, but what they paid sets nobody else's charge.
        settle_together(puzzle, [attempt for attempt in attempts if not attempt.left_out], states)
        if not all(attempt.closed_at for attempt in attempts):
            settle_together(puzzle, attempts, states)


def settle_together(puzzle: Puzzle, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
    paid = [
        attempt.costs if attempt.closed_at else puzzle.game.paid_on_stopping(states[attempt.pk])
        for attempt in attempts
    ]
    for attempt, costs in zip(attempts, charge_unreached(paid, puzzle.floor_bits), strict=True):
        if not attempt.closed_at:
            settle(attempt, puzzle, states[attempt.pk], costs)
