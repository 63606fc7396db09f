"""Every move of a round, for downloads of millions.

A row a move would cost more than all else. So an attempt's moves come as one row, each as a short code,
and whatever is made of a code is made once a round.
"""

from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from games.rules.moves import Kind, Move

_POSTGRES_EPOCH = np.datetime64("2000-01-01", "us")  # A time in binary is the microseconds since.
# A stored guess is folded, so it holds no comma and no line break.
_MOVES = """
SELECT attempt.id, attempt.seat_id, moves.codes, moves.times
FROM games_attempt attempt, LATERAL (
    SELECT string_agg(concat(position, ',', kind, ',', confidence_percent, ',', value), chr(10)) AS codes,
        string_agg(timestamptz_send(made_at), '') AS times
    FROM (SELECT * FROM games_guess WHERE attempt_id = attempt.id ORDER BY seq) in_order
) moves
WHERE attempt.round_id = %s AND moves.codes IS NOT NULL
ORDER BY attempt.seat_id
"""


class CodedPlay(NamedTuple):
    attempt_id: UUID
    seat_id: int
    codes: list[str]
    made_at: NDArray[np.datetime64]  # In UTC.


def coded_plays(round_id: int) -> list[CodedPlay]:
    """By seat, and without those who made no move."""
    with connection.cursor() as cursor:
        cursor.execute(_MOVES, [round_id])
        return [
            CodedPlay(attempt_id, seat_id, codes.split("\n"), _POSTGRES_EPOCH + np.frombuffer(times, ">i8"))
            for attempt_id, seat_id, codes, times in cursor.fetchall()
        ]


def decoded(code: str) -> tuple[int, Move]:
    """Its position, and the move."""
    position, kind, confidence, value = code.split(",", 3)
    return int(position), Move(Kind(kind), value, int(confidence) if confidence else None)
