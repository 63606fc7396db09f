"""A closed attempt beside the machines' play of the same positions."""

from dataclasses import dataclass

from games.models import Attempt
from games.queries.attempts import state_of
from games.queries.rounds import setting_of
from guessgame.core.predictors.machines import MACHINES
from guessgame.core.rules.game import Game, score
from guessgame.core.rules.moves import Turn
from guessgame.core.scoring.estimate import Estimate, shannon_estimate
from guessgame.core.scoring.race import places


@dataclass(frozen=True)
class Entrant:
    key: str
    name: str
    description: str
    score: float
    turns: tuple[Turn, ...]
    estimate: Estimate | None

    @property
    def is_you(self) -> bool:
        return self.key == "you"

    @property
    def first_guesses(self) -> int:
        return sum(turn.found and not turn.misses for turn in self.turns)


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    game: Game
    lead_in: str
    you: Entrant
    machines: tuple[Entrant, ...]  # Best first.

    @property
    def ladder(self) -> list[Entrant]:
        return sorted((*self.machines, self.you), key=lambda entrant: entrant.score)

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return (self.you, *self.machines)

    @property
    def machines_beaten(self) -> int:
        mine, *theirs = places([entrant.score for entrant in self.entrants])
        return sum(place > mine for place in theirs)

    @property
    def unreached(self) -> int:
        return len(self.game.answers) - len(self.you.turns)


def result_of(attempt: Attempt) -> Result | None:
    """None until the attempt is closed, since a result shows the whole text."""
    if attempt.score is None:
        return None
    setting, played = setting_of(attempt.round), state_of(attempt).turns

    def estimate(turns: tuple[Turn, ...]) -> Estimate | None:
        return shannon_estimate(setting.game.histogram(turns[: len(played)]))

    machines = [
        Entrant(key, MACHINES[key].name, MACHINES[key].description, score(turns) or 0, turns, estimate(turns))
        for key, turns in setting.machine_turns.items()
    ]
    you = Entrant("you", "You", "", attempt.score, played, estimate(played))
    return Result(attempt, setting.game, setting.lead_in, you, tuple(sorted(machines, key=lambda m: m.score)))
