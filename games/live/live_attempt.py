"""One connection's hold on one attempt: judges each move, and answers only once it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from corpora.errors import Refusal
from games.live import outgoing
from games.live.batches import Batches
from games.live.database import with_locks
from games.live.feeds import prompt_feed, stir_feed
from games.live.incoming import GiveUp, Guess
from games.live.outgoing import Message
from games.live.writer import writer
from games.models import Attempt
from games.play.actions.closing import close_finished_in_rooms, close_if_finished
from games.play.actions.guesses import Fate, judged
from games.play.queries.attempts import attempts_with_rounds, claimed, plays_of
from games.play.queries.challenges import with_challenger
from games.play.queries.ghosts import Ghosts, ghosts_beside
from games.play.queries.programs import with_program
from games.rules.game import State
from games.rules.puzzle import Puzzle

NOT_STORED = Refusal("That guess could not be saved. Send it again.", code="unavailable")
STOPPED = Refusal("That guess did not count: time is up, or the room is paused.", code="stopped")


@dataclass
class LiveAttempt:
    attempt_id: UUID
    player_id: int
    room_id: int | None
    puzzle: Puzzle
    state: State
    closed: bool
    ghosts: Ghosts = ()
    is_gone: bool = False  # Deleted since it was loaded, or moved to another player.

    def snapshot(self) -> Message:
        return outgoing.snapshot(self.attempt_id, self.puzzle, self.state, self.closed, self.ghosts)

    async def play(self, message: Guess | GiveUp) -> list[Message]:
        if not self.is_next(message):
            if message.ahead and message.seq > len(self.state.moves):
                return [outgoing.dropped(self.attempt_id, message.seq)]
            await self._reload()
            if not self.is_next(message):
                return self._catch_up(message)
        after = self.puzzle.game.play(self.state, message.move)
        if isinstance(after, Refusal):
            return [outgoing.error(after, message.seq)]

        fate = await writer.store(judged(self.attempt_id, self.puzzle, after, self.player_id))
        if fate is Fate.FAILED:
            return [outgoing.error(NOT_STORED, message.seq)]
        if fate is Fate.LOST:
            await self._reload()
            if self.is_next(message):
                return [outgoing.error(STOPPED, message.seq)]
            return self._catch_up(message)

        self.state = after
        if self.room_id:
            stir_feed(self.room_id)
        return [outgoing.verdict(self.attempt_id, self.puzzle, after, self.ghosts)]

    @property
    def awaits_closing(self) -> bool:
        return not self.closed and self.puzzle.game.is_finished(self.state)

    async def close(self) -> Message:
        is_closed = bool(self.room_id) and await _close_in_rooms(self.attempt_id)
        self.closed = is_closed or await with_locks(close_if_finished, self.attempt_id)
        if self.room_id:
            prompt_feed(self.room_id)
        return self._closing()

    def _closing(self) -> Message:
        return outgoing.closed(self.attempt_id, self.puzzle, self.state)

    def is_next(self, message: Guess | GiveUp) -> bool:
        state = self.state
        in_place = (message.seq, message.position) == (len(state.moves) + 1, state.position)
        return in_place and not self.closed and (state.last_was_right or not message.ahead)

    def _catch_up(self, message: Guess | GiveUp) -> list[Message]:
        """A resend gets its first answer again; anything else out of step gets the present state."""
        game, moves = self.puzzle.game, self.state.moves
        if message.seq <= len(moves) and game.read(message.move) == moves[message.seq - 1]:
            then = game.replay(moves[: message.seq])
            first_answer = outgoing.verdict(self.attempt_id, self.puzzle, then, self.ghosts)
            if first_answer["position"] == message.position:
                return [first_answer, self._closing()] if self.closed else [first_answer]
        return [self.snapshot()]

    async def _reload(self) -> None:
        stored = await load_attempt((self.attempt_id, self.player_id))
        self.state, self.closed = (stored.state, stored.closed) if stored else (self.state, True)
        self.is_gone = stored is None


async def load_attempt(claim: tuple[UUID, int]) -> LiveAttempt | None:
    live_attempt = await _load(claim)
    if live_attempt and live_attempt.awaits_closing:  # A crash may have come after the last guess.
        await live_attempt.close()
    return live_attempt


def _load_attempts(claims: Sequence[tuple[UUID, int]]) -> list[LiveAttempt | None]:
    """A table for each attempt and player, if the attempt is that player's."""
    plays = plays_of(claimed(attempts_with_rounds, claims))
    found = {(play.attempt.pk, play.attempt.player_id): play for play in plays}
    ghosts = ghosts_beside([play.attempt for play in plays])
    return [
        _live_attempt(*found[claim], ghosts.get(claim[0], ())) if claim in found else None for claim in claims
    ]


def _live_attempt(attempt: Attempt, puzzle: Puzzle, state: State, ghosts: Ghosts) -> LiveAttempt:
    assert attempt.player_id
    if attempt.challenger:
        puzzle = with_challenger(puzzle, attempt.challenger, attempt.player_id)
    puzzle = with_program(puzzle, attempt)
    closed = attempt.closed_at is not None
    return LiveAttempt(attempt.pk, attempt.player_id, attempt.round.room_id, puzzle, state, closed, ghosts)


_load: Batches[tuple[UUID, int], LiveAttempt | None] = Batches(_load_attempts, longest_rest_seconds=0.1)
_close_in_rooms: Batches[UUID, bool] = Batches(
    close_finished_in_rooms, with_locks, longest_rest_seconds=0.1, largest=50
)
