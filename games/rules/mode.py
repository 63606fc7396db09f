"""What a way of playing has to define. Each mode is one subclass, listed in `registry`."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from corpora.errors import Refusal
from corpora.machines.forecasts import Forecast
from corpora.machines.kinds import Machine
from corpora.machines.registry import SYMBOL_FLOOR, SYMBOL_MACHINES
from corpora.marks import translatable
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from games.rules.moves import Kind, Move, Turn
from games.scoring.code_length import code_length_estimate
from games.scoring.estimate import Estimate, shannon_estimate
from games.scoring.tally import Tally

Forecasts = Mapping[str, Sequence[Forecast]]  # By machine key.

LONGEST_KEY = 16  # The width of its columns in the database.
_PLACES = (
    translatable("Spaces"),
    translatable("First letters"),
    translatable("Second letters"),
    translatable("Later letters"),
)


class Question(NamedTuple):
    answer: str
    symbols: int = 1
    unaided_bits: float = 0  # Its cost under a fixed model, in a mode that scores against one.


class Ending(NamedTuple):
    """How a question was left."""

    misses: int
    found: bool
    tries: tuple[Move, ...]


class HoldLimits(NamedTuple):
    """Where `fair_play` draws its lines. Check a change with `python -m benchmarks.fair_play`."""

    suspicion_bits: float
    miss_cap_bits: float
    yardstick_share: float
    first_round_lead: float
    later_round_lead: float


class Mode(ABC):
    """The defaults are those of Letters: one symbol a turn, measured by Shannon's bounds."""

    key: ClassVar[str]  # Stored with each round, and its name in the browser's registry and among templates.
    name: ClassVar[str]
    summary: ClassVar[str]
    legend: ClassVar[str] = translatable(
        "Each number is the guess that found it. A dot is a first guess; 3+ is three misses and Show me."
    )
    unit: ClassVar[str] = "letter"
    estimated_by: ClassVar[Literal["bounds", "code_length"]] = "bounds"
    machines: ClassVar[Mapping[str, Machine]] = SYMBOL_MACHINES
    floor_machine: ClassVar[Machine] = SYMBOL_FLOOR  # A position not reached costs at least what it paid.
    confidences_percent: ClassVar[tuple[int, ...]] = ()
    points_a_bit: ClassVar[int] = 10  # Lost for each bit beyond `least_bits`.
    # In Letters these part the first guess, the second, the third to fifth, and the rest.
    heat_steps_bits: ClassVar[tuple[float, float, float]] = (1.5, 4.0, 5.6)
    # What a typical person pays at a position: so much a symbol, plus a share of the 7-gram's surprisal.
    # `python -m benchmarks.simulated_play` fits both.
    prior_base_bits: ClassVar[float] = 0.85
    prior_slope: ClassVar[float] = 0.54
    # A symbol, on top of the prior. Enough that even a weak player does better by playing on.
    skip_penalty_bits: ClassVar[float] = 0.5
    hold_limits: ClassVar[HoldLimits] = HoldLimits(
        suspicion_bits=70, miss_cap_bits=5, yardstick_share=0.35, first_round_lead=1.3, later_round_lead=4.0
    )

    def __init_subclass__(cls) -> None:
        """An inherited key would silently replace another mode, and pages show a missing name as a blank."""
        if missing := [name for name in ("key", "name", "summary") if name not in vars(cls)]:
            raise TypeError(f"The mode {cls.__name__} must set its own {' and '.join(missing)}.")
        if len(cls.key) > LONGEST_KEY:
            raise TypeError(f"The key of {cls.__name__} can have at most {LONGEST_KEY} characters.")

    @abstractmethod
    def max_tries(self, language: Language) -> int: ...

    @abstractmethod
    def cost_bits(self, language: Language, question: Question, ending: Ending) -> float: ...

    def least_bits(self, language: Language, question: Question) -> float:
        """What it costs someone who knows the answer."""
        sure = Move(Kind.GUESS, question.answer, max(self.confidences_percent, default=None))
        return self.cost_bits(language, question, Ending(0, True, (sure,)))

    def questions(self, text: str, word_bits: Sequence[float]) -> Sequence[Question]:
        return [Question(symbol) for symbol in text]

    def positions(self, symbols_wanted: int) -> int:
        """How many turns a round has."""
        return symbols_wanted

    def forecasts(self, of_symbols: Forecasts, of_words: Forecasts) -> Forecasts:
        return of_symbols

    def read(self, language: Language, guess: Move) -> Move | Refusal:
        """The guess as it is judged and stored."""
        symbol = fold(guess.value, language)
        # Folding turns punctuation into a space, but only the space bar guesses one.
        if len(symbol) != 1 or symbol.isspace() != guess.value.isspace():
            return Refusal("Guess one letter, or a space.", code="invalid_guess")
        return Move(guess.kind, symbol)

    def machine_tries(self, forecast: Forecast) -> Sequence[Move]:
        return [Move(Kind.GUESS, favourite) for favourite in forecast.favourites]

    def estimate(self, tally: Tally) -> Estimate | None:
        if self.estimated_by == "bounds":
            return shannon_estimate(tally.histogram)
        return code_length_estimate(tally.moments, tally.histogram.alphabet_size)

    def sets_par(self, turns: Sequence[Turn], floor_turns: Sequence[Turn]) -> bool:
        """Whether a finished round was played in earnest. People who tap through must not move par."""
        return sum(turn.cost_bits for turn in turns) < sum(turn.cost_bits for turn in floor_turns)

    def places(self, questions: Sequence[Question]) -> list[str]:
        """What kind of position each is, for showing a player where their bits go."""
        places, letters_seen = [], 0
        for question in questions:
            letters_seen = 0 if question.answer == SPACE else letters_seen + 1
            places.append(_PLACES[min(letters_seen, 3)])
        return places

    def mark(self, turn: Turn) -> str:
        """What is written under a tile: Shannon's guess number, or the wrong guesses before it was shown."""
        if turn.found:
            return str(turn.misses + 1) if turn.misses else "·"
        return f"{turn.misses}+"

    def heat(self, turn: Turn) -> int:
        """How surprising the turn was, from 0 to 3."""
        return bisect(self.heat_steps_bits, turn.cost_bits)
