"""Storing judged guesses, many to a commit."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple
from uuid import UUID

import psycopg
from pydantic_core import to_json

from games.models.rooms import ROOM_TIME_SQL
from games.rules.game import State
from games.rules.puzzle import Puzzle


class Fate(Enum):
    STORED = auto()
    LOST = auto()  # To another connection's guess, or to a pause or the end of the round.
    LOCKED_OUT = auto()  # It would have counted, but someone holds its attempt's row. Try again.
    FAILED = auto()  # It may or may not be stored; a resend finds out.


def fates_of(rows: Iterable[tuple[Any, bool]]) -> dict[Any, Fate]:
    """From a statement that gives the owner of each move that could count, and whether it went in."""
    return {owner: Fate.STORED if is_stored else Fate.LOCKED_OUT for owner, is_stored in rows}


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
    came_in_time: bool = False  # It was locked out, so a pause or a deadline since then does not stop it.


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


# One statement, so one round trip and one commit. It waits for no row, or every guess would wait.
_STORE = f"""
WITH judged AS (
    SELECT (j->>0)::uuid AS attempt_id, (j->>1)::int AS seq, (j->>2)::int AS position, j->>3 AS kind,
        j->>4 AS value, (j->>5)::int AS confidence_percent, (j->>6)::int AS next_position,
        (j->>7)::int AS symbols, (j->>8)::float8 AS cost_bits, (j->>9)::float8 AS lead_bits,
        (j->>10)::bigint AS player_id, (j->>11)::boolean AS came_in_time
    FROM jsonb_array_elements(%s::jsonb) AS j
), allowed AS MATERIALIZED (
    SELECT attempt.id FROM games_attempt attempt
    WHERE attempt.id = ANY(ARRAY(SELECT attempt_id FROM judged)) AND attempt.closed_at IS NULL
    AND (attempt.id = ANY(ARRAY(SELECT attempt_id FROM judged WHERE came_in_time)) OR (
        SELECT true FROM games_seat seat, games_room room, games_round round
        WHERE seat.id = attempt.seat_id AND room.id = seat.room_id AND round.id = attempt.round_id
        AND NOT seat.is_crowd AND (
            seat.removed OR room.paused_at IS NOT NULL
            OR {ROOM_TIME_SQL} >= round.deadline + interval '1 second' * seat.extra_seconds
        )
    ) IS NULL)
), still_open AS (
    SELECT id, player_id FROM games_attempt
    WHERE id = ANY(ARRAY(SELECT id FROM allowed)) AND closed_at IS NULL
    FOR NO KEY UPDATE SKIP LOCKED
), stored AS (
    INSERT INTO games_guess (attempt_id, seq, position, kind, value, confidence_percent, made_at)
    SELECT attempt_id, seq, position, kind, value, confidence_percent, now()
    FROM judged JOIN still_open ON still_open.id = judged.attempt_id
    WHERE judged.player_id IS NOT DISTINCT FROM still_open.player_id
    ON CONFLICT DO NOTHING RETURNING attempt_id
), totalled AS (
    UPDATE games_attempt attempt SET guess_count = judged.seq, position = judged.next_position,
        symbols = judged.symbols, cost_bits = judged.cost_bits, lead_bits = judged.lead_bits
    FROM judged JOIN stored USING (attempt_id) WHERE attempt.id = judged.attempt_id
)
SELECT attempt_id, true FROM stored
UNION ALL SELECT id, false FROM allowed WHERE id NOT IN (SELECT id FROM still_open)
"""


def store_guesses(connection: psycopg.Connection[Any], guesses: Sequence[JudgedGuess]) -> dict[UUID, Fate]:
    """Commit at most one guess an attempt, and say which went in and which were locked out.

    A guess is left out when its attempt is closed, paused, out of time or removed, or its number is taken.
    A pause stops a crowd's votes and not its guesses, so that the host can still reveal a symbol.
    """
    # As JSON, which is made outside Python: adapting arrays was a tenth of the cost of a guess.
    return fates_of(connection.execute(_STORE, [to_json(guesses).decode()]).fetchall())
