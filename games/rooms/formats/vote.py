"""The room plays one attempt, from a seat of its own. `actions/voting.py` makes its guesses."""

from collections.abc import Sequence
from typing import ClassVar
from uuid import UUID

from corpora.marks import translatable
from games.models import Attempt, Round, Seat
from games.play.actions.closing import settle
from games.play.actions.exposure import expose
from games.play.actions.starting import deal_in
from games.play.queries.rounds import puzzle_with_latest_machines
from games.rooms.formats.format import Format
from games.rooms.queries.ballots import Ballot, ballot_of
from games.rules.game import State, score
from games.rules.letters import Letters


class RoomVote(Format):
    key = "vote"
    name = translatable("The room against the machine")
    summary = translatable("All vote on each letter, and the tally is the room’s order of guesses.")
    fixed: ClassVar = {"mode": Letters.key, "guess_cap": None, "time_limit": None}
    ranks_players = False
    is_vote = True
    is_one_class = False

    def deal(self, round_: Round, seats: Sequence[Seat]) -> None:
        if round_.room_id and not round_.attempts.exists():
            named = {"name": translatable("The room"), "name_key": ""}
            crowd, _ = Seat.objects.get_or_create(room_id=round_.room_id, is_crowd=True, defaults=named)
            deal_in(round_, [crowd])
        expose([seat.player_id for seat in seats], [round_.passage_id])

    def ballot(self, round_: Round) -> Ballot:
        return ballot_of(round_)

    def settle(self, round_: Round, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
        """The room races nobody, so it is scored on the letters that it reached."""
        for attempt in attempts:
            if not attempt.closed_at:
                state = states[attempt.pk]
                settle(attempt, puzzle_with_latest_machines(round_), state)
                attempt.score, attempt.charged_symbols = score(state.turns) or 0, 0
