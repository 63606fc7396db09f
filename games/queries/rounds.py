"""A stored round as a game that the rules can play, with the machines' play of it."""

from dataclasses import dataclass
from functools import lru_cache

from corpora.queries import forecasts_for
from games.models import Round
from guessgame.core.predictors.forecasts import Forecast
from guessgame.core.predictors.machines import KNESER_NEY, MACHINES, MARKOV, Machine
from guessgame.core.rules.game import Game
from guessgame.core.rules.moves import Turn
from guessgame.core.rules.registry import MODES
from guessgame.core.text.languages import LANGUAGES


@dataclass(frozen=True)
class Setting:
    """Holds the answers: nothing here goes to a player except through an allow-list."""

    game: Game
    lead_in: str
    opponent: Machine
    forecasts: dict[str, tuple[Forecast, ...]]
    machine_turns: dict[str, tuple[Turn, ...]]

    @property
    def opponent_turns(self) -> tuple[Turn, ...]:
        return self.machine_turns[self.opponent.key]

    @property
    def floor_bits(self) -> list[float]:
        """What Markov paid: the least that a position not reached is charged."""
        return [turn.cost_bits for turn in self.machine_turns[MARKOV.key]]

    @property
    def prior_bits(self) -> list[float]:
        """What a typical person would pay at each position."""
        mode = self.game.mode
        return [
            mode.prior_base_bits * mode.symbols_in(answer) + mode.prior_slope * forecast.surprisal_bits
            for answer, forecast in zip(self.game.answers, self.forecasts[KNESER_NEY.key], strict=True)
        ]


# Keyed by the round's id. What a round plays never changes, and everyone in a room shares one.
@lru_cache(maxsize=256)
def setting_of(round_: Round) -> Setting:
    passage, mode = round_.passage, MODES[round_.mode]
    language = LANGUAGES[passage.corpus.language]
    span = slice(round_.start, round_.start + round_.length)
    answers = mode.answers(passage.text)
    game = Game(mode, language, tuple(answers[span]), round_.guess_cap)
    lead_in = passage.lead_in
    if round_.start:
        lead_in += " " + passage.text[: sum(map(mode.symbols_in, answers[: round_.start]))]
    if round_.lead_in_length is not None:
        lead_in = lead_in[max(0, len(lead_in) - round_.lead_in_length) :]
    forecasts = {
        key: stored.unpack(language.alphabet)[span] for key, stored in forecasts_for(passage).items()
    }
    turns = {key: game.machine_turns(forecast) for key, forecast in forecasts.items()}
    return Setting(game, lead_in, MACHINES[round_.opponent], forecasts, turns)
