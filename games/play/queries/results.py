"""A closed attempt beside the machines' play of the same positions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from corpora.machines.forecasts import Forecast
from corpora.machines.kinds import Machine
from corpora.machines.registry import MACHINES
from corpora.queries import ModelStatus, missing_play_status
from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.play.queries.attempts import Play, plays_of
from games.play.queries.challenges import challenger_turns, name_shown
from games.play.queries.opponents import name_of
from games.play.queries.programs import PROGRAM_KEY, with_program
from games.play.queries.rounds import points_of, puzzle_with_latest_machines
from games.rules.game import Game, score
from games.rules.moves import Turn
from games.rules.puzzle import Puzzle
from games.scoring.costs import guess_costs
from games.scoring.estimate import Estimate
from games.shared.wording import active_language, worded


@dataclass(frozen=True)
class Entrant:
    key: str
    name: str
    description: str
    score: float
    points: int
    turns: tuple[Turn, ...]
    estimate: Estimate | None
    forecasts: Sequence[Forecast] = ()
    has_played: bool = True
    has_skipped: bool = False

    @property
    def is_you(self) -> bool:
        return self.key == "you"

    @property
    def is_placed(self) -> bool:
        """Someone who skipped, or made no guess, has been charged a score, but has no place."""
        return self.has_played and not self.has_skipped

    @property
    def first_guesses(self) -> int:
        return sum(turn.is_hit for turn in self.turns)

    @property
    def cross_entropy(self) -> float:
        return sum(each.surprisal_bits for each in self.forecasts) / sum(turn.symbols for turn in self.turns)


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    game: Game
    lead_in: str
    you: Entrant
    machines: tuple[Entrant, ...]  # Best first.
    rival: Entrant | None  # A friend who played the same game.
    rival_attempt: Attempt | None
    floor_machine: Machine

    @property
    def placed(self) -> list[Entrant]:
        return sorted((each for each in self.entrants if each.is_placed), key=lambda entrant: entrant.score)

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return (*self.pair, *self.machines)

    @property
    def entrants_with_turns(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.turns]

    @property
    def pair(self) -> tuple[Entrant, ...]:
        return (self.you, self.rival) if self.rival else (self.you,)

    @property
    def estimates(self) -> list[tuple[str, str, Estimate | None]]:
        return [(each.key, each.name, each.estimate) for each in self.entrants if each is not self.program]

    @property
    def program(self) -> Entrant | None:
        """The arena's entry that was raced, which is among the machines."""
        return next((each for each in self.machines if each.key == PROGRAM_KEY), None)

    @property
    def machines_beaten(self) -> list[Entrant]:
        return [machine for machine in self.machines if machine.points < self.you.points]

    @property
    def unreached(self) -> int:
        return len(self.game.questions) - len(self.you.turns)

    @property
    def model_keys(self) -> list[str]:
        """Of the language models that have played it, best first."""
        keys = (each.key for each in self.machines if each is not self.program)
        return [key for key in keys if MACHINES[key].is_language_model]

    @property
    def model_status(self) -> ModelStatus | None:
        return missing_play_status(self.game.language, self.model_keys)

    @property
    def biggest_surprise(self) -> int:
        turns = self.you.turns
        return max(range(len(turns)), key=lambda position: turns[position].cost_bits, default=0)


def may_show_text(attempt: Attempt) -> bool:
    return attempt.score is not None and not attempt.script and not attempt.text_withheld


def result_of(attempt: Attempt, rival: Attempt | None = None) -> Result | None:
    """None until the attempt is closed, since a result shows the whole text. A script has none."""
    if not may_show_text(attempt):
        return None
    [play] = plays_of([attempt], puzzle_with_latest_machines)
    return _result(play, rival)


def results_of(attempts: Iterable[Attempt]) -> list[Result]:
    """Of those that have one, with a query for each round and none for each attempt."""
    plays = plays_of(filter(may_show_text, attempts), cache(puzzle_with_latest_machines))
    return [_result(play) for play in plays]


def _result(play: Play, rival: Attempt | None = None) -> Result:
    attempt, played = play.attempt, play.state.turns
    puzzle, game = with_program(play.puzzle, attempt), play.puzzle.game

    def person(key: str, name: str, their: Attempt, turns: tuple[Turn, ...]) -> Entrant:
        part = {"has_played": their.guess_count > 0, "has_skipped": their.is_skipped}
        figures = (their.score or 0.0, points_of(their))
        return Entrant(key, name, "", *figures, turns, _estimate(game, turns[: len(played)]), (), **part)

    machines = _machines(puzzle, len(played), active_language())
    you, friend = person("you", _("You"), attempt, played), None
    if (rival := rival or attempt.challenger) and rival.score is not None:
        name = str(name_shown(rival, attempt.player_id))
        friend = person("rival", name, rival, challenger_turns(rival))
    return Result(attempt, game, puzzle.lead_in, you, machines, friend, rival, puzzle.floor_machine)


@lru_cache(maxsize=128)  # The same for everyone who got as far in one game.
def _machines(puzzle: Puzzle, reached: int, _page_language: str) -> tuple[Entrant, ...]:
    game, known = puzzle.game, MACHINES | {puzzle.opponent.key: puzzle.opponent}

    def machine(key: str, turns: tuple[Turn, ...]) -> Entrant:
        name, description = name_of(known[key]), worded(known[key].description)
        figures, estimate = (
            (score(turns) or 0, game.running_points(turns)[-1]),
            _estimate(game, turns[:reached]),
        )
        return Entrant(key, name, description, *figures, turns, estimate, puzzle.forecasts[key])

    return tuple(
        sorted((machine(*play) for play in puzzle.machine_turns.items()), key=lambda each: each.score)
    )


def _estimate(game: Game, turns: Sequence[Turn]) -> Estimate | None:
    return game.mode.estimate(game.tally(turns))


_SMALLEST_CROWD = 20
_CROWD_SAMPLE = 500


@dataclass(frozen=True)
class Crowd:
    """Everyone else who finished a daily on its day."""

    players: int
    beaten: int
    attempts: QuerySet[Attempt]

    @property
    def is_small(self) -> bool:
        """A percentage of so few would mislead."""
        return self.players < _SMALLEST_CROWD

    @property
    def beaten_percent(self) -> int:
        return 100 * self.beaten // self.players

    @property
    def first_guess_percents(self) -> list[int]:
        """At each position. Ids are random, so the first few hundred are a fair sample."""
        costs = np.array(self.attempts.order_by("pk").values_list("costs", flat=True)[:_CROWD_SAMPLE])
        first_guesses = np.isclose(costs, guess_costs(ENGLISH.alphabet_size)[0]).mean(axis=0)
        return [round(100 * share) for share in first_guesses.tolist()]
