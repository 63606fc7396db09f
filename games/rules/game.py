"""The rules that all modes share. They are pure: a state and a move give a refusal or the next state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from corpora.errors import Refusal
from corpora.machines.forecasts import Forecast
from corpora.text.languages import Language
from games.rules.mode import Ending, Mode, Question
from games.rules.moves import Kind, Move, Turn
from games.scoring.code_length import Moments
from games.scoring.histogram import Histogram, Outcome
from games.scoring.tally import Tally

TURN_POINTS = 100
# Stands in for the open position's answer, of which its worth must say nothing.
_ANY_QUESTION = Question("?", unaided_bits=64)


@dataclass(frozen=True, slots=True)
class State:
    """Only what the player has seen, so any of it may be sent to them."""

    turns: tuple[Turn, ...] = ()
    misses: tuple[Move, ...] = ()  # At the position now being played.
    moves: tuple[Move, ...] = ()
    # Over the finished turns.
    cost_bits: float = 0.0
    symbols: int = 0

    @property
    def position(self) -> int:
        return len(self.turns)

    @property
    def last_position(self) -> int:
        """Where the last move was made."""
        return self.position if self.misses else self.position - 1

    @property
    def last_was_right(self) -> bool:
        return bool(self.turns) and not self.misses and self.turns[-1].found


@dataclass(frozen=True)
class Game:
    mode: Mode
    language: Language
    questions: tuple[Question, ...]
    guess_cap: int | None = None

    @cached_property
    def max_tries(self) -> int:
        allowed = self.mode.max_tries(self.language)
        return min(allowed, self.guess_cap or allowed)

    @cached_property
    def symbols(self) -> int:
        return sum(question.symbols for question in self.questions)

    def is_finished(self, state: State) -> bool:
        return state.position == len(self.questions)

    def points(self, cost_bits: float, positions: int) -> float:
        """For paying so much over the first positions. Round only a running total, never a turn."""
        beyond = cost_bits - self._least_bits[positions]
        return TURN_POINTS * positions - self.mode.points_a_bit * beyond

    def running_points(self, turns: Iterable[Turn]) -> list[int]:
        """The total on reaching each position. A turn's gain is the step between two."""
        paid = accumulate((turn.cost_bits for turn in turns), initial=0.0)
        return [round(self.points(bits, position)) for position, bits in enumerate(paid)]

    def worth(self, state: State, confidence_percent: int | None = None) -> int:
        """What the open position pays if the next guess is right."""
        return _worth(self.mode, self.language, state.misses, confidence_percent)

    @cached_property
    def _least_bits(self) -> list[float]:
        least = (self.mode.least_bits(self.language, question) for question in self.questions)
        return list(accumulate(least, initial=0.0))

    def read(self, move: Move) -> Move | Refusal:
        return _read(self.mode, self.language, move)

    def play(self, state: State, offered: Move) -> State | Refusal:
        """A refused move costs nothing, and the reason never depends on the answer."""
        if self.is_finished(state):
            return Refusal("This round is over.", code="finished")
        move = self.read(offered)
        if isinstance(move, Refusal):
            return move
        answer = self.questions[state.position].answer
        if self.language.plainly_spelled(move.value) == self.language.plainly_spelled(answer):
            # Stored as the text spells it, so that a replay need only compare.
            return self._advance(state, move._replace(value=answer))
        if any(miss.value == move.value for miss in state.misses):
            return Refusal("You have already tried that here.", code="repeated_guess")
        return self._advance(state, move)

    def replay(self, moves: Iterable[Move]) -> State:
        """The state after moves that `play` once accepted."""
        state = State()
        for move in moves:
            state = self._advance(state, move)
        return state

    def paid_on_stopping(self, state: State) -> list[float]:
        """The costs so far, with a position left half-played counted as given up."""
        if state.misses:
            state = self._advance(state, Move(Kind.GIVE_UP))
        return [turn.cost_bits for turn in state.turns]

    def machine_turns(self, forecasts: Sequence[Forecast]) -> tuple[Turn, ...]:
        """A machine's play of this same game."""
        turns = []
        for question, forecast in zip(self.questions, forecasts, strict=False):
            tries = tuple(self.mode.machine_tries(forecast)[: min(forecast.rank, self.max_tries)])
            misses = min(forecast.rank - 1, self.max_tries)
            turns.append(self._turn(question, Ending(misses, forecast.rank <= self.max_tries, tries)))
        return tuple(turns)

    def tally(self, turns: Sequence[Turn]) -> Tally:
        return Tally(
            Histogram.of((Outcome(turn.misses, turn.found) for turn in turns), self.language.alphabet_size),
            Moments.of((turn.cost_bits, turn.symbols) for turn in turns),
        )

    def _advance(self, state: State, move: Move) -> State:
        question, moves = self.questions[state.position], (*state.moves, move)
        tries = state.misses if move.kind is Kind.GIVE_UP else (*state.misses, move)
        found = move.value == question.answer
        if move.kind is Kind.GUESS and not found and len(tries) < self.max_tries:
            return State(state.turns, tries, moves, state.cost_bits, state.symbols)
        turn = self._turn(question, Ending(len(tries) - found, found, tries))
        return State(
            (*state.turns, turn), (), moves, state.cost_bits + turn.cost_bits, state.symbols + turn.symbols
        )

    def _turn(self, question: Question, ending: Ending) -> Turn:
        cost_bits = self.mode.cost_bits(self.language, question, ending)
        return Turn(question.answer, question.symbols, ending.misses, ending.found, cost_bits, ending.tries)


@lru_cache(maxsize=4096)  # So a hall's states share their moves, and give the collector less to walk.
def _read(mode: Mode, language: Language, move: Move) -> Move | Refusal:
    return Move(Kind.GIVE_UP) if move.kind is Kind.GIVE_UP else mode.read(language, move)


@lru_cache(maxsize=4096)
def _worth(mode: Mode, language: Language, misses: tuple[Move, ...], confidence_percent: int | None) -> int:
    tries = (*misses, Move(Kind.GUESS, _ANY_QUESTION.answer, confidence_percent))
    bits = mode.cost_bits(language, _ANY_QUESTION, Ending(len(misses), True, tries))
    return round(TURN_POINTS - mode.points_a_bit * (bits - mode.least_bits(language, _ANY_QUESTION)))


def total_bits(turns: Iterable[Turn]) -> float:
    return sum((turn.cost_bits for turn in turns), 0.0)


def total_symbols(turns: Iterable[Turn]) -> int:
    return sum(turn.symbols for turn in turns)


def score(turns: Sequence[Turn]) -> float | None:
    """Bits a symbol, once there is a symbol."""
    return total_bits(turns) / total_symbols(turns) if turns else None
