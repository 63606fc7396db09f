"""What a class did with a passage, for the projector once the round is over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from threading import Lock
from uuid import UUID

from django.utils.translation import gettext as _

from corpora.machines.registry import MACHINES
from corpora.models import Passage
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.rudeness import is_rude
from games.models import Round
from games.play.queries.attempts import states_of
from games.play.queries.rounds import puzzle_of, puzzle_with_latest_machines
from games.rooms.formats.registry import FORMATS
from games.rules.game import Game, score, total_bits, total_symbols
from games.rules.moves import Turn
from games.rules.puzzle import Puzzle
from games.scoring.crowd import crowd_estimate
from games.scoring.estimate import Estimate
from games.shared.wording import worded

TRAPS_SHOWN = 4
_CONTEXT_SYMBOLS = 24
# The console and the projector ask in the same instant, and the second can have the first's answer.
_working_out = [Lock() for _ in range(16)]


@dataclass(frozen=True)
class Trap:
    """A wrong first guess that several people made."""

    before: str
    guess: str
    answer: str
    percent: int


@dataclass(frozen=True)
class ClassPlay:
    mean_turns: tuple[Turn, ...]  # As far as anyone got, each with the mean cost there.
    traps: list[Trap]
    estimate: Estimate | None


@dataclass(frozen=True)
class Runner:
    name: str
    face_path: str
    points: int
    is_class: bool = False


@dataclass(frozen=True)
class Debrief:
    puzzle: Puzzle
    play: ClassPlay
    is_one_class: bool
    passage: Passage

    @property
    def whose(self) -> str:
        return _("The class") if self.is_one_class else _("The room")

    @property
    def score(self) -> float | None:
        return score(self.play.mean_turns)

    @property
    def points(self) -> int:
        return self._points(self.play.mean_turns)

    @property
    def runners(self) -> list[Runner]:
        """The class and the machines, on the positions that the class reached, best first."""
        reached = len(self.play.mean_turns)
        machines = [
            Runner(worded(MACHINES[key].name), MACHINES[key].face_path, self._points(turns[:reached]))
            for key, turns in self.puzzle.machine_turns.items()
        ]
        ours = Runner(self.whose, "faces/you.svg", self.points, is_class=True)
        return sorted([ours, *machines], key=lambda runner: -runner.points)

    @property
    def machines_beaten(self) -> int:
        return sum(runner.points < self.points for runner in self.runners)

    def _points(self, turns: Sequence[Turn]) -> int:
        return round(self.puzzle.game.points(total_bits(turns), len(turns)))

    @property
    def ending(self) -> str:
        """The rest as printed, from the word in which play stopped."""
        words, played = self.passage.printed_text.split(), total_symbols(self.play.mean_turns)
        language = self.puzzle.game.language
        done = sum(
            len(fold(" ".join(words[: at + 1]), language).strip()) <= played for at in range(len(words))
        )
        return " ".join(words[done:])

    @property
    def machines(self) -> list[tuple[str, str, float, Estimate | None]]:
        """Key, name, score and estimate on the positions that the class reached, best first."""
        game, reached = self.puzzle.game, len(self.play.mean_turns)
        played = {key: turns[:reached] for key, turns in self.puzzle.machine_turns.items()}
        rows = [
            (key, worded(MACHINES[key].name), score(turns) or 0, game.mode.estimate(game.tally(turns)))
            for key, turns in played.items()
        ]
        return sorted(rows, key=lambda row: row[2])

    @property
    def estimates(self) -> list[tuple[str, str, Estimate | None]]:
        """The class's, and the best machine's."""
        best = [(key, name, estimate) for key, name, _score, estimate in self.machines[:1]]
        return [("you", self.whose, self.play.estimate), *best]


def debrief_of(round_: Round) -> Debrief | None:
    """None while anyone may still be playing, and where the class had no one passage."""
    if round_.closed_at is None or FORMATS[round_.format].is_scripted:
        return None
    with _working_out[round_.pk % len(_working_out)]:
        play = _class_play(round_, round_.attempts.counted_ids(), round_.closed_at)
    return Debrief(
        puzzle_with_latest_machines(round_), play, FORMATS[round_.format].is_one_class, round_.passage
    )


# Homework can be opened again, and then closes at another time.
@lru_cache(maxsize=128)
def _class_play(round_: Round, attempt_ids: tuple[UUID, ...], _closed_at: datetime) -> ClassPlay:
    puzzle = puzzle_of(round_)
    plays = [state.turns for state in states_of(round_, attempt_ids).values()]
    by_position = [
        [turns[at] for turns in plays if at < len(turns)] for at in range(max(map(len, plays), default=0))
    ]
    mean_turns = tuple(
        replace(turns[0], cost_bits=fmean(turn.cost_bits for turn in turns)) for turns in by_position
    )
    first_guesses = [[turn.tries[0].value for turn in turns if turn.tries] for turns in by_position]
    if votes := round_.votes.filter(position__lt=len(by_position)).values_list("position", "value"):
        first_guesses = [[] for _turns in by_position]
        for position, value in votes:
            first_guesses[position].append(value)
    return ClassPlay(mean_turns, _traps(puzzle, first_guesses), _estimate(puzzle.game, plays))


def _traps(puzzle: Puzzle, first_guesses: Sequence[Sequence[str]]) -> list[Trap]:
    found, before = [], f"{puzzle.lead_in} "
    for question, guesses in zip(puzzle.game.questions, first_guesses, strict=False):
        wrong = Counter(guess for guess in guesses if guess != question.answer)
        word_so_far = before.rpartition(SPACE)[2]
        # Nor may a letter finish a rude word on the wall.
        fit = [each for each in wrong.most_common(5) if is_fit(word_so_far + each[0], puzzle.game.language)]
        for guess, count in fit[:1]:
            if count > 1:
                percent = round(100 * count / len(guesses))
                found.append((count, Trap(_last_words(before), guess, question.answer, percent)))
        before += question.answer.ljust(question.symbols)
    return [trap for _count, trap in sorted(found, key=lambda each: -each[0])[:TRAPS_SHOWN]]


def _last_words(text: str) -> str:
    end = text[-_CONTEXT_SYMBOLS:]
    return end if end == text else end.partition(SPACE)[2] or end


def is_fit(word: str, language: Language) -> bool:
    """Pupils swear in English whatever the text's language."""
    return not (is_rude(word) or is_rude(word, language))


def _estimate(game: Game, plays: Sequence[Sequence[Turn]]) -> Estimate | None:
    ends = [
        at + 1
        for at, question in enumerate(game.questions)
        if question.answer == SPACE or question.symbols > 1
    ]
    words = list(pairwise([0, *ends, len(game.questions)]))
    cells = [
        (player, word, game.tally(turns[start:stop]))
        for player, turns in enumerate(plays)
        for word, (start, stop) in enumerate(words)
        if turns[start:stop]
    ]
    rows = [[*tally.histogram.counts, *tally.moments] for _player, _word, tally in cells]
    return crowd_estimate(game.mode.estimate, rows, [cell[0] for cell in cells], [cell[1] for cell in cells])
