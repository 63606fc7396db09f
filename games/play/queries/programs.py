"""An arena's entry as an opponent, played from its stored forecasts."""

from dataclasses import replace

from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.kinds import Machine
from corpora.marks import translatable
from games.accounts.models import Pupil
from games.models import ArenaPassage, Attempt, RunPassage
from games.play.queries.nicknames import latest_nickname
from games.rules.puzzle import Puzzle

PROGRAM_KEY = "program"


def with_program(puzzle: Puzzle, attempt: Attempt) -> Puzzle:
    """The same game against the attempt's program, if it has one. It goes by its author's name."""
    if attempt.program is None:
        return puzzle
    entry, game = attempt.program.entry, puzzle.game
    place = ArenaPassage.objects.get(arena=entry.arena_id, passage=attempt.round.passage_id)
    stored = RunPassage.objects.get(run=attempt.program, number=place.number).forecasts
    forecasts = SymbolForecasts.from_bytes(bytes(stored)).unpack(game.language.alphabet)[: game.symbols]
    author = Pupil.with_removed.values_list(latest_nickname(), flat=True).get(pk=entry.pupil.main_id)
    opponent = Machine(PROGRAM_KEY, author, translatable("This program was written for your class’s arena."))
    return replace(puzzle, opponent=opponent, forecasts={**puzzle.forecasts, PROGRAM_KEY: forecasts})
