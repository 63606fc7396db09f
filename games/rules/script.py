"""A game written for one player, where a round's players do not all follow one passage."""

from collections.abc import Sequence
from functools import cache
from math import log2
from typing import NotRequired, TypedDict

from corpora.machines.forecasts import FAVOURITES_KEPT, Forecast
from corpora.machines.registry import SIMPLEST_MACHINE
from corpora.text.languages import ENGLISH
from corpora.text.letter_frequencies import letter_frequencies
from games.rules.game import Game
from games.rules.mode import Mode, Question
from games.rules.puzzle import Cue, Puzzle


class Script(TypedDict):
    """Stored as JSON. Always English."""

    lead_in: str
    answers: str
    cues: Sequence[Sequence[str]]  # A `Cue` for each answer, or none if the answers read on as one text.
    model_written: NotRequired[bool]


def scripted_puzzle(script: Script, mode: Mode) -> Puzzle:
    """The opponent needs no context, and so plays any script fairly."""
    game = Game(mode, ENGLISH, tuple(map(Question, script["answers"])))
    forecasts = [_by_frequency(answer) for answer in script["answers"]]
    cues = tuple(Cue(*cue) for cue in script["cues"])
    return Puzzle(
        game,
        script["lead_in"],
        SIMPLEST_MACHINE,
        {SIMPLEST_MACHINE.key: forecasts},
        forecasts,
        cues=cues,
        is_model_written=script.get("model_written", False),
    )


@cache
def _by_frequency(answer: str) -> Forecast:
    counts = letter_frequencies(ENGLISH)
    total, order = sum(counts.values()), sorted(counts, key=lambda symbol: -counts[symbol])
    favourites = tuple(order[:FAVOURITES_KEPT])
    chances = tuple(counts[symbol] / total for symbol in favourites)
    return Forecast(order.index(answer) + 1, log2(total / counts[answer]), favourites, chances)
