"""Every message about an attempt, field by field: the allow-list that keeps unrevealed text on the server.

These are built from a `State`, which holds only what the player has seen, and from the opponent's turns
at positions that the player has finished.
"""

from typing import Any
from uuid import UUID

from pydantic_core import to_json

from corpora.errors import Refusal
from games.live import metrics
from games.rules.game import State
from games.rules.moves import Move, Turn
from games.rules.puzzle import Cue, Puzzle

Message = dict[str, Any]

TRIES_SENT = 3


def encode(message: Message) -> str:
    return to_json(message).decode()


def snapshot(attempt_id: UUID, puzzle: Puzzle, state: State, closed: bool) -> Message:
    game = puzzle.game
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
        "opponent": puzzle.opponent.name,
        "seq": len(state.moves),
        "turns": [turn_at(puzzle, state, position) for position in range(state.position)],
        "misses": [_try(miss) for miss in state.misses],
        "closed": closed,
        **({} if puzzle.cues is None else _cue(puzzle.cues, state)),
        **scores(puzzle, state),
    }


def verdict(attempt_id: UUID, puzzle: Puzzle, state: State) -> Message:
    """The answer to the last move in `state`."""
    position = state.last_position
    return {
        "type": "verdict",
        "attempt": attempt_id,
        "seq": len(state.moves),
        "position": position,
        **_try(state.moves[-1]),
        "right": state.last_was_right,
        "turn": None if state.misses else turn_at(puzzle, state, position),
        **({} if puzzle.cues is None else _cue(puzzle.cues, state)),
        **scores(puzzle, state),
    }


def closed(attempt_id: UUID) -> Message:
    return {"type": "closed", "attempt": attempt_id}


def dropped(attempt_id: UUID, seq: int) -> Message:
    return {"type": "dropped", "attempt": attempt_id, "seq": seq}


def error(refusal: Refusal, seq: int | None = None) -> Message:
    metrics.ERRORS.labels(refusal.code).inc()
    return {"type": "error", "code": refusal.code, "message": str(refusal), "seq": seq}


def rounded(bits: float | None) -> float | None:
    return None if bits is None else round(bits, 4)


def turn_at(puzzle: Puzzle, state: State, position: int) -> Message:
    mine, theirs, mode = state.turns[position], puzzle.opponent_turns[position], puzzle.game.mode
    return {
        "answer": mine.answer,
        **_outcome(mine),
        "mark": mode.mark(mine),
        "heat": mode.heat(mine),
        "opponent": _outcome(theirs),
    }


def _cue(cues: tuple[Cue, ...], state: State) -> Message:
    """Only that of the position now being played."""
    return {"cue": cues[state.position]._asdict() if state.position < len(cues) else None}


def _outcome(turn: Turn) -> Message:
    tries = [_try(move) for move in turn.tries[:TRIES_SENT]]
    return {"misses": turn.misses, "found": turn.found, "bits": rounded(turn.cost_bits), "tries": tries}


def _try(move: Move) -> Message:
    return {"value": move.value, "confidence": move.confidence_percent}


def scores(puzzle: Puzzle, state: State) -> Message:
    if not state.symbols:
        return {"score": None, "opponent_score": None}
    return {
        "score": rounded(state.cost_bits / state.symbols),
        "opponent_score": rounded(puzzle.opponent_bits[state.position] / state.symbols),
    }
