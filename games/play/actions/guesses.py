"""Storing judged guesses, many to a commit."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import psycopg
from pydantic_core import to_json

from games.models.rooms import ROOM_TIME_SQL
from games.rules.game import State
from games.rules.puzzle import Puzzle


class JudgedGuess(NamedTuple):
    attempt_id: UUID
    seq: int
    position: int
    kind: str
    value: str
    confidence_percent: int | None
    # The attempt's totals once this guess counts.
    next_position: int
    symbols: int
    cost_bits: float
    lead_bits: float
    player_id: int | None = None  # Must still be the attempt's, since a seat can move to another device.


def judged(attempt_id: UUID, puzzle: Puzzle, after: State, player_id: int | None = None) -> JudgedGuess:
    """The row for the last move in `after`."""
    move = after.moves[-1]
    return JudgedGuess(
        attempt_id,
        len(after.moves),
        after.last_position,
        move.kind.value,
        move.value,
        move.confidence_percent,
        after.position,
        after.symbols,
        after.cost_bits,
        puzzle.opponent_bits[after.position] - after.cost_bits,
        player_id,
    )


# One statement, so one round trip and one commit. Locking in id order cannot deadlock with closing a round.
_STORE = f"""
WITH judged AS (
    SELECT (j->>0)::uuid AS attempt_id, (j->>1)::int AS seq, (j->>2)::int AS position, j->>3 AS kind,
        j->>4 AS value, (j->>5)::int AS confidence_percent, (j->>6)::int AS next_position,
        (j->>7)::int AS symbols, (j->>8)::float8 AS cost_bits, (j->>9)::float8 AS lead_bits,
        (j->>10)::bigint AS player_id
    FROM jsonb_array_elements(%s::jsonb) AS j
), still_open AS (
    SELECT attempt.id, attempt.player_id FROM games_attempt attempt
    WHERE attempt.id = ANY(ARRAY(SELECT attempt_id FROM judged)) AND attempt.closed_at IS NULL
    AND NOT EXISTS (
        SELECT FROM games_seat seat, games_room room, games_round round
        WHERE seat.id = attempt.seat_id AND room.id = seat.room_id AND round.id = attempt.round_id
        AND NOT seat.is_crowd AND (
            seat.removed OR room.paused_at IS NOT NULL
            OR {ROOM_TIME_SQL} >= round.deadline + interval '1 second' * seat.extra_seconds
        )
    )
    ORDER BY attempt.id FOR NO KEY UPDATE
), stored AS (
    INSERT INTO games_guess (attempt_id, seq, position, kind, value, confidence_percent, made_at)
    SELECT attempt_id, seq, position, kind, value, confidence_percent, now()
    FROM judged JOIN still_open ON still_open.id = judged.attempt_id
    WHERE judged.player_id IS NOT DISTINCT FROM still_open.player_id
    ON CONFLICT DO NOTHING RETURNING attempt_id
)
UPDATE games_attempt attempt SET guess_count = judged.seq, position = judged.next_position,
    symbols = judged.symbols, cost_bits = judged.cost_bits, lead_bits = judged.lead_bits
FROM judged JOIN stored USING (attempt_id) WHERE attempt.id = judged.attempt_id
RETURNING attempt.id
"""


def store_guesses(connection: psycopg.Connection[tuple[UUID]], guesses: Sequence[JudgedGuess]) -> set[UUID]:
    """Commit at most one guess an attempt, and say which attempts' guesses went in.

    A guess is left out when its attempt is closed, paused, out of time or removed, or its number is taken.
    A pause stops a crowd's votes and not its guesses, so that the host can still reveal a symbol.
    """
    # As JSON, which is made outside Python: adapting arrays was a tenth of the cost of a guess.
    return {attempt_id for (attempt_id,) in connection.execute(_STORE, [to_json(guesses).decode()])}
