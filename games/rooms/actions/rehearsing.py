"""The simulated pupils of a rehearsal. They move whenever the room is read."""

import random
from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db import connection

from corpora.machines.forecasts import Forecast
from corpora.starter.ngrams import starter_ngram
from games.models import Round
from games.play.actions.closing import close_if_finished
from games.play.actions.guesses import judged, store_guesses
from games.play.queries.rounds import puzzle_for, puzzle_of
from games.rooms.actions.voting import CastVote, store_votes
from games.rooms.queries.room_view import Phase, RoomView
from games.rules.moves import Move
from games.rules.puzzle import Puzzle
from games.rules.simulation import TYPICAL_SKILL, SimulatedPlayer

_SKILL_SPREAD = 0.3
_CHANCE_OF_MOVING = 0.8
_CHANCE_OF_VOTING = 0.4


def advance_simulated_pupils(view: RoomView) -> None:
    round_ = view.round
    if round_ is None or view.phase is not Phase.PLAYING or view.room.paused_at:
        return
    connection.ensure_connection()
    pupils = [row for row in view.standings if row.is_simulated]
    if view.ballot:
        position = view.ballot.state.position
        votes = [
            CastVote(
                row.seat_id, round_.pk, position, _forecasts(round_, row.seat_id)[position].favourites[0]
            )
            for row in pupils
            if position < round_.length and random.random() < _CHANCE_OF_VOTING
        ]
        if votes:
            store_votes(connection.connection, votes)
        return
    guesses = []
    for row in pupils:
        if row.attempt_id and not row.closed and random.random() < _CHANCE_OF_MOVING:
            puzzle = _puzzle(round_, row.seat_id)
            if row.position == len(puzzle.game.questions):
                close_if_finished(UUID(row.attempt_id))
            else:
                after = puzzle.game.replay(_moves(round_, row.seat_id)[: row.guess_count + 1])
                guesses.append(judged(UUID(row.attempt_id), puzzle, after))
    if guesses:
        store_guesses(connection.connection, guesses)


@lru_cache(maxsize=200)
def _puzzle(round_: Round, seat_id: int) -> Puzzle:
    attempt = round_.attempts.filter(seat=seat_id).first()
    return puzzle_for(attempt) if attempt else puzzle_of(round_)


# Seeded, so that every process plays a pupil the same way.
@lru_cache(maxsize=200)
def _forecasts(round_: Round, seat_id: int) -> Sequence[Forecast]:
    skill = np.random.default_rng(seat_id).normal(TYPICAL_SKILL - _SKILL_SPREAD, _SKILL_SPREAD)
    pupil = SimulatedPlayer(max(0, skill), np.random.default_rng([seat_id, round_.pk]))
    puzzle = _puzzle(round_, seat_id)
    return pupil.forecasts(puzzle) if puzzle.cues is None else pupil.scripted_forecasts(puzzle, starter_ngram)


@lru_cache(maxsize=200)
def _moves(round_: Round, seat_id: int) -> list[Move]:
    turns = _puzzle(round_, seat_id).game.machine_turns(_forecasts(round_, seat_id))
    return [move for turn in turns for move in turn.tries]
