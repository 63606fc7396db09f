"""Every message about an attempt, field by field: the allow-list that keeps unrevealed text on the server.

These are built from a `State`, which holds only what the player has seen, and from the opponent's turns
and the ghosts' points at positions that the player has finished.
"""

from itertools import pairwise
from typing import Any
from uuid import UUID

from pydantic_core import to_json

from corpora.errors import Refusal
from games.live import metrics
from games.play.queries.ghosts import Ghosts
from games.play.queries.opponents import name_of
from games.rules.game import Game, State, total_bits
from games.rules.moves import Move, Turn
from games.rules.puzzle import Cue, Puzzle
from games.shared.wording import worded

Message = dict[str, Any]

TRIES_SENT = 3


def encode(message: Message) -> str:
    return to_json(message).decode()


def snapshot(attempt_id: UUID, puzzle: Puzzle, state: State, closed: bool, ghosts: Ghosts = ()) -> Message:
    game = puzzle.game
    totals = pairwise(game.running_points(state.turns))
    return {
        "type": "snapshot",
        "attempt": attempt_id,
        "mode": game.mode.key,
        "language": game.language.code,
        "alphabet": game.language.alphabet,
        "keyboard": game.language.keyboard_rows,
        "lead_in": puzzle.lead_in,
        "model_written": puzzle.is_model_written,
        "length": len(game.questions),
        "max_tries": game.max_tries,
        "confidences": game.mode.confidences_percent,
        **_opponent(puzzle),
        "seq": len(state.moves),
        "turns": [_turn(puzzle, state, at, after - before) for at, (before, after) in enumerate(totals)],
        "misses": [_try(miss) for miss in state.misses],
        "closed": closed,
        **({} if puzzle.cues is None else _cue(puzzle.cues, state)),
        **scores(puzzle, state),
        "ghosts": _ghosts(ghosts, state),
        **_worth(puzzle.game, state),
    }


def verdict(attempt_id: UUID, puzzle: Puzzle, state: State, ghosts: Ghosts = ()) -> Message:
    """The answer to the last move in `state`."""
    position = state.last_position
    return {
        "type": "verdict",
        "attempt": attempt_id,
        "seq": len(state.moves),
        "position": position,
        **_try(state.moves[-1]),
        "right": state.last_was_right,
        "turn": None if state.misses else last_turn(puzzle, state),
        **({} if puzzle.cues is None else _cue(puzzle.cues, state)),
        **scores(puzzle, state),
        "ghosts": _ghosts(ghosts, state),
        **_worth(puzzle.game, state),
    }


def closed(attempt_id: UUID, puzzle: Puzzle, state: State) -> Message:
    """Someone whom a deadline stopped may yet be given more time, so only a finisher reads on."""
    rest = puzzle.ending if puzzle.game.is_finished(state) else ""
    return {"type": "closed", "attempt": attempt_id, "rest": rest}


def dropped(attempt_id: UUID, seq: int) -> Message:
    return {"type": "dropped", "attempt": attempt_id, "seq": seq}


def error(refusal: Refusal, seq: int | None = None) -> Message:
    metrics.ERRORS.labels(refusal.code).inc()
    return {"type": "error", "code": refusal.code, "message": worded(refusal), "seq": seq}


def rounded(bits: float | None) -> float | None:
    return None if bits is None else round(bits, 4)


def last_turn(puzzle: Puzzle, state: State) -> Message:
    game, position = puzzle.game, state.position - 1
    before = round(game.points(total_bits(state.turns[:-1]), position))
    return _turn(puzzle, state, position, round(game.points(state.cost_bits, state.position)) - before)


def _turn(puzzle: Puzzle, state: State, position: int, gain: int) -> Message:
    mine, theirs, mode = state.turns[position], puzzle.opponent_turns[position], puzzle.game.mode
    return {
        "answer": mine.answer,
        **_outcome(mine, gain),
        "mark": mode.mark(mine),
        "heat": mode.heat(mine),
        "opponent": _outcome(theirs, puzzle.opponent_points[position + 1] - puzzle.opponent_points[position]),
    }


def _opponent(puzzle: Puzzle) -> Message:
    """No words are put in a person's mouth."""
    opponent, is_person = puzzle.opponent, bool(puzzle.challenger_turns)
    return {
        "opponent": name_of(opponent),
        "opponent_key": None if is_person else opponent.key,
        "opponent_face": opponent.face,
        "opponent_voice": None if is_person else opponent.voice._asdict(),
    }


def _ghosts(ghosts: Ghosts, state: State) -> list[Message]:
    return [{"name": ghost.name, "points": ghost.running_points[state.position]} for ghost in ghosts]


def _worth(game: Game, state: State) -> Message:
    if game.is_finished(state):
        return {"worth": None}
    if worths := [game.worth(state, each) for each in game.mode.confidences_percent]:
        return {"worth": worths[-1], "worths": worths}
    return {"worth": game.worth(state)}


def _cue(cues: tuple[Cue, ...], state: State) -> Message:
    """Only that of the position now being played."""
    return {"cue": cues[state.position]._asdict() if state.position < len(cues) else None}


def _outcome(turn: Turn, gain: int) -> Message:
    tries = [_try(move) for move in turn.tries[:TRIES_SENT]]
    return {
        "misses": turn.misses,
        "found": turn.found,
        "bits": rounded(turn.cost_bits),
        "points": gain,
        "tries": tries,
    }


def _try(move: Move) -> Message:
    return {"value": move.value, "confidence": move.confidence_percent}


def scores(puzzle: Puzzle, state: State) -> Message:
    if not state.symbols:
        return {"score": None, "opponent_score": None, "points": 0, "opponent_points": 0}
    return {
        "score": rounded(state.cost_bits / state.symbols),
        "opponent_score": rounded(puzzle.opponent_bits[state.position] / state.symbols),
        "points": round(puzzle.game.points(state.cost_bits, state.position)),
        "opponent_points": puzzle.opponent_points[state.position],
    }
