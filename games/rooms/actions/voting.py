"""Storing votes, and turning a closed ballot into the room's guesses."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import psycopg
from django.db import connection, transaction

from games.models import Attempt, Vote
from games.models.rooms import ROOM_TIME_SQL
from games.play.actions.closing import close_if_finished
from games.play.actions.guesses import Fate, fates_of, judged, store_guesses
from games.play.queries.attempts import state_of
from games.play.queries.rounds import puzzle_of
from games.rooms.actions.announce import changing
from games.rooms.queries.rooms import round_in_play
from games.rules.game import State
from games.rules.moves import Kind, Move
from games.rules.voting import order_of_guesses
from games.shared.locks import locking


class CastVote(NamedTuple):
    seat_id: int
    round_id: int
    position: int
    value: str


# Sharing the lock on the room's attempt means that a stored vote is always in its ballot's tally.
_STORE = f"""
WITH cast_vote AS (
    SELECT * FROM unnest(%s::bigint[], %s::bigint[], %s::int[], %s::text[])
    AS cast_vote(seat_id, round_id, position, value)
), open_ballot AS (
    SELECT attempt.id, attempt.round_id, attempt.position, now() - {ROOM_TIME_SQL} AS clock_slow_by
    FROM games_attempt attempt
    JOIN games_round round ON round.id = attempt.round_id JOIN games_room room ON room.id = round.room_id
    WHERE attempt.round_id = ANY(ARRAY(SELECT round_id FROM cast_vote))
    AND attempt.closed_at IS NULL AND room.paused_at IS NULL
), ballot AS (
    SELECT attempt.round_id, attempt.position, clock_slow_by
    FROM games_attempt attempt JOIN open_ballot USING (id)
    WHERE attempt.closed_at IS NULL FOR SHARE OF attempt SKIP LOCKED
), stored AS (
    INSERT INTO games_vote (seat_id, round_id, position, value, made_at, clock_slow_by)
    SELECT seat_id, round_id, position, value, now(), clock_slow_by
    FROM cast_vote JOIN ballot USING (round_id, position)
    ON CONFLICT DO NOTHING RETURNING seat_id
)
SELECT seat_id, true FROM stored
UNION ALL SELECT seat_id, false FROM cast_vote JOIN open_ballot USING (round_id, position)
WHERE round_id NOT IN (SELECT round_id FROM ballot)
"""


def store_votes(database: psycopg.Connection[Any], votes: Sequence[CastVote]) -> dict[int, Fate]:
    """Commit at most one vote a seat, and say which went in and which were locked out. The first stands."""
    columns = [list(column) for column in zip(*votes, strict=True)]
    return fates_of(database.execute(_STORE, columns).fetchall())


def close_ballot_now(room_id: int, position: int, round_number: int | None = None) -> None:
    with changing(room_id):
        if round_ := round_in_play(room_id, round_number):
            close_ballot(round_.pk, position)


@transaction.atomic
def close_ballot(round_id: int, position: int) -> None:
    """Does nothing if the room has moved on, so any number of processes may try."""
    ballots = Attempt.objects.filter(round=round_id, seat__is_crowd=True, closed_at=None, position=position)
    attempt = locking(ballots).select_related("round").first()
    if attempt is None:
        return
    puzzle, state = puzzle_of(attempt.round), state_of(attempt)
    votes = Vote.objects.filter(round=round_id, position=position).values_list("value", flat=True)
    for symbol in order_of_guesses(votes, puzzle.game.language):
        after = puzzle.game.play(state, Move(Kind.GUESS, symbol))
        assert isinstance(after, State)
        with connection.wrap_database_errors:
            store_guesses(connection.connection, [judged(attempt.pk, puzzle, after)])
        if (state := after).position > position:
            break
    if puzzle.game.is_finished(state):
        close_if_finished(attempt.pk)
