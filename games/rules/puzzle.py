"""A game on one passage, with the machines' play of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpora.machines.forecasts import Forecast
from corpora.machines.kinds import Machine
from corpora.machines.registry import PAR_MACHINES
from corpora.text.languages import Language
from corpora.text.played_part import rest_of_sentence
from games.rules.game import Game, State
from games.rules.mode import Forecasts, Mode
from games.rules.moves import Turn

_ENDING_CHARACTERS = 120


class Cue(NamedTuple):
    """The text either side of one position, shown only once the player is there."""

    before: str
    after: str


@dataclass(frozen=True, eq=False)  # By identity, so that it can key a cache.
class Puzzle:
    """Holds the answers: nothing here goes to a player except through an allow-list."""

    game: Game
    lead_in: str
    opponent: Machine
    forecasts: Forecasts
    seven_gram: Sequence[Forecast]  # At each symbol, whatever a turn is. Failing that, the best n-gram's.
    challenger_turns: tuple[Turn, ...] = ()  # A friend's recorded play, which then is the opponent.
    cues: tuple[Cue, ...] | None = None  # Only a scripted game has these, and they may be empty.
    is_model_written: bool = False
    ending: str = ""  # The rest of the sentence, as printed.

    @cached_property
    def machine_turns(self) -> dict[str, tuple[Turn, ...]]:
        return {key: self.game.machine_turns(each) for key, each in self.forecasts.items()}

    @property
    def opponent_turns(self) -> tuple[Turn, ...]:
        return self.challenger_turns or self.machine_turns[self.opponent.key]

    @property
    def floor_machine(self) -> Machine:
        """The mode's own, or with too little text to train that one, the best n-gram there is."""
        mode = self.game.mode
        if mode.floor_machine.key in self.forecasts:
            return mode.floor_machine
        # A language model plays late or never, and a charge must not depend on which.
        played = [machine for key, machine in mode.machines.items() if key in self.forecasts]
        return [machine for machine in played if not machine.is_language_model][-1]

    @cached_property
    def opponent_bits(self) -> list[float]:
        """What the opponent had paid on reaching each position."""
        return list(accumulate((turn.cost_bits for turn in self.opponent_turns), initial=0.0))

    @cached_property
    def opponent_points(self) -> list[int]:
        return self.game.running_points(self.opponent_turns)

    def has_beaten_opponent(self, state: State) -> bool:
        """By the whole points that the player sees, and only at the end."""
        # In Bets, Show me costs what Morse pays on average, so it would win half the time by itself.
        if not any(turn.found for turn in state.turns):
            return False
        points = self.game.running_points(state.turns)[-1]
        return self.game.is_finished(state) and points > self.opponent_points[-1]

    @property
    def floor_turns(self) -> tuple[Turn, ...]:
        return self.machine_turns[self.floor_machine.key]

    @property
    def floor_bits(self) -> list[float]:
        """The least that a position not reached is charged."""
        return [turn.cost_bits for turn in self.floor_turns]

    @cached_property
    def surprisal_bits(self) -> list[float]:
        """The 7-gram's, at each position."""
        offsets = accumulate((question.symbols for question in self.game.questions), initial=0)
        return [
            sum(each.surprisal_bits for each in self.seven_gram[start:stop])
            for start, stop in pairwise(offsets)
        ]

    @cached_property
    def prior_bits(self) -> list[float]:
        """What a typical person would pay at each position."""
        mode = self.game.mode
        return [
            mode.prior_base_bits * question.symbols + mode.prior_slope * bits
            for question, bits in zip(self.game.questions, self.surprisal_bits, strict=True)
        ]

    def charge_skipped(self, paid: Sequence[float]) -> list[float]:
        """Complete a skipped round's costs, at prices that do not depend on who else has played."""
        rest = list(zip(self.prior_bits, self.game.questions, strict=True))[len(paid) :]
        return [*paid, *(bits + self.game.mode.skip_penalty_bits * each.symbols for bits, each in rest)]


@dataclass(frozen=True)
class PlayedPassage:
    """A passage, and all that the machines expected of it."""

    language: Language
    lead_in: str
    text: str
    word_bits: Sequence[float]
    of_symbols: Forecasts
    of_words: Forecasts
    is_model_written: bool = False
    printed_text: str = ""

    def puzzle(self, mode: Mode, opponent: Machine, length: int, guess_cap: int | None = None) -> Puzzle:
        game = Game(mode, self.language, tuple(mode.questions(self.text, self.word_bits)[:length]), guess_cap)
        forecasts = {
            key: each[:length] for key, each in mode.forecasts(self.of_symbols, self.of_words).items()
        }
        best = next(each for each in PAR_MACHINES if each.key in self.of_symbols)
        seven_gram = self.of_symbols[best.key][: game.symbols]
        ending = rest_of_sentence(self.printed_text, game.symbols, self.language, _ENDING_CHARACTERS)
        return Puzzle(
            game,
            self.lead_in,
            opponent,
            forecasts,
            seven_gram,
            is_model_written=self.is_model_written,
            ending=ending,
        )
