"""What scenes draw on: the letters reached in a room's finished rounds, or else a machine's play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from corpora.machines.registry import LETTER_NGRAMS, PAR_MACHINES
from corpora.models import Passage
from corpora.starter.ngrams import starter_ngram
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.passages import CutPassage
from games.models import Room, Round
from games.play.queries.attempts import states_of
from games.play.queries.rounds import mode_of, puzzle_with_latest_machines
from games.rooms.formats.registry import FORMATS
from games.rules.letters import Letters
from games.rules.moves import Turn
from games.rules.puzzle import PlayedPassage, Puzzle
from games.rules.registry import MODES

_SAMPLE_LEAD_IN = "It was nearly dark."  # Not translated.
_SAMPLE = (  # Not translated.
    "the children ran down to the river and there they found that the old boat had gone with their supper"
)


@dataclass(frozen=True)
class Letter:
    turns: Sequence[Turn]  # One from each who reached it. In a vote, the room's.
    at_once: int  # How many had it as their first guess or vote.
    guessers: int

    @property
    def answer(self) -> str:
        return self.turns[0].answer

    @property
    def bits(self) -> float:
        return fmean(turn.cost_bits for turn in self.turns)

    @property
    def middle_turn(self) -> Turn:
        """Half did this well or better."""
        return sorted(self.turns, key=lambda turn: (not turn.found, turn.misses))[(len(self.turns) - 1) // 2]


@dataclass(frozen=True)
class Evidence:
    puzzle: Puzzle  # Holds letters that nobody reached, which no scene shows.
    letters: Sequence[Letter]
    round: Round | None = None  # None for the machine's.

    @property
    def text(self) -> str:
        return "".join(letter.answer for letter in self.letters)

    @property
    def lead_in(self) -> str:
        return fold(self.puzzle.lead_in, self.puzzle.game.language).strip()

    @property
    def machine(self) -> str | None:
        return None if self.round else self.puzzle.opponent.name

    @property
    def passage(self) -> Passage | None:
        return self.round.passage if self.round else None


def evidence_in(room: Room) -> Iterator[Evidence]:
    """The latest round first, and last of all the machine's, which suits every scene."""
    for round_ in room.rounds.exclude(closed_at=None).select_related("passage__corpus").order_by("-number"):
        if not FORMATS[round_.format].is_scripted and mode_of(round_).unit == Letters.unit:
            yield Evidence(puzzle_with_latest_machines(round_), _letters(round_), round_)
    yield _machines_play()


def _letters(round_: Round) -> list[Letter]:
    """As far as half of those who played got, so that no figure rests on the quickest one or two."""
    plays = [state.turns for state in states_of(round_, round_.attempts.counted_ids()).values()]
    reached = sorted(map(len, plays))[len(plays) // 2] if plays else 0
    votes = defaultdict(list)
    for position, value in round_.votes.values_list("position", "value"):
        votes[position].append(value)
    letters = []
    for at in range(reached):
        turns = [play[at] for play in plays if at < len(play)]
        hits = [vote == turns[0].answer for vote in votes[at]] or [turn.is_hit for turn in turns]
        letters.append(Letter(turns, sum(hits), len(hits)))
    return letters


def _machines_play() -> Evidence:
    sample = CutPassage(_SAMPLE_LEAD_IN, _SAMPLE, _SAMPLE)
    forecasts = {
        key: starter_ngram(machine.order).play([sample])[0].unpack(ENGLISH.alphabet)
        for key, machine in LETTER_NGRAMS.items()
    }
    played = PlayedPassage(ENGLISH, _SAMPLE_LEAD_IN, _SAMPLE, (), forecasts, {})
    puzzle = played.puzzle(MODES[Letters.key], PAR_MACHINES[0], len(_SAMPLE))
    return Evidence(puzzle, [Letter([turn], int(turn.is_hit), 1) for turn in puzzle.opponent_turns])
