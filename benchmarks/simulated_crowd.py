"""Simulated people by the million rounds, with the correlations that real people have.

Each turn is drawn from what a `SimulatedPlayer` paid at positions about as hard. The skill it is drawn at
moves with the passage, the word and the player's day, in ways that no machine's forecast shows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated_play import ranked_puzzle
from corpora.machines.entropy import Floats
from games.rules.mode import Mode
from games.rules.moves import Kind, Move, Turn
from games.rules.puzzle import PlayedPassage
from games.rules.simulation import STRONG_SKILL, TYPICAL_SKILL, SimulatedPlayer
from games.scoring.rating import par

Indices = NDArray[np.intp]

# Standard deviations of skill. In Letters a tenth of skill is worth 0.08 bits a symbol.
PLAYER_SPREAD = (STRONG_SKILL - TYPICAL_SKILL) / 2
PASSAGE_SPREAD = 0.25  # Shared by all who play it.
WORD_SPREAD = 0.35  # Once shared by all who play the word, and once more for each of them.
FORM_SPREAD = 0.1  # One player, from round to round.
OTHERS = (0, 1, 2, 5, 12)  # How many played a passage before: each is as likely.

_SKILLS = np.linspace(0.2, 4.2, 11)
_BANDS = 12
_A_TRY = (Move(Kind.GUESS),)


class Deal(NamedTuple):
    """Passages, each with how much easier than the 7-gram thinks its positions are for everyone."""

    passages: Indices
    ease: Floats

    def at(self, rows: Indices) -> "Deal":
        return Deal(self.passages[rows], self.ease[rows])


class Crowd:
    def __init__(self, passages: Sequence[PlayedPassage], mode: Mode, turns_a_skill: int, seed: int) -> None:
        self.mode, self.chance = mode, np.random.default_rng(seed)
        self.puzzles = [ranked_puzzle(passage, mode) for passage in passages]
        games = [puzzle.game for puzzle in self.puzzles]
        self.prior = np.array([puzzle.prior_bits for puzzle in self.puzzles])
        self.least = np.array([[mode.least_bits(g.language, each) for each in g.questions] for g in games])
        self.symbols = np.array([[each.symbols for each in game.questions] for game in games])
        self._unaided = np.array([[each.unaided_bits for each in game.questions] for game in games])
        ends_word = np.array([[each.answer == " " for each in game.questions] for game in games])
        ends_word |= self.symbols > 1
        self.words = ends_word.cumsum(axis=1) - ends_word
        self._bands = self.prior.argsort(axis=None).argsort().reshape(self.prior.shape) * _BANDS
        self._bands //= self.prior.size
        self._record(np.arange(turns_a_skill // self.prior.shape[1]) % len(games), seed)

    def skills(self, count: int) -> Floats:
        return self.chance.normal(TYPICAL_SKILL, PLAYER_SPREAD, count)

    def deal(self, count: int) -> Deal:
        passages = np.arange(count) % len(self.puzzles)
        return Deal(passages, self.chance.normal(0, PASSAGE_SPREAD, (count, 1)) + self._by_word(passages))

    def play(self, deal: Deal, skills: Floats) -> Floats:
        """What each player pays at each position of their passage."""
        skill = self.chance.normal(skills, FORM_SPREAD)[:, None] + deal.ease + self._by_word(deal.passages)
        # Adding a uniform number before rounding down mixes the two nearest recorded skills.
        steps = (skill - _SKILLS[0]) / (_SKILLS[1] - _SKILLS[0]) + self.chance.random(skill.shape)
        level = steps.astype(np.intp).clip(0, len(_SKILLS) - 1)
        band = self._bands[deal.passages]
        drawn = self._starts[band] + (self.chance.random(band.shape) * self._sizes[band]).astype(np.intp)
        paid = self._paid[level, drawn] + self._missed[level, drawn] * self._unaided[deal.passages]
        return np.asarray(np.maximum(paid, self.least[deal.passages]))

    @staticmethod
    def turns(paid: Sequence[float]) -> list[Turn]:
        """Turns of which nothing is known but that they were tried, and their costs."""
        return [Turn("", 1, 0, True, bits, _A_TRY) for bits in paid]

    def sets_par(self, passage: int, paid: Sequence[float]) -> bool:
        return self.mode.sets_par(self.turns(paid), self.puzzles[passage].floor_turns)

    def pars(self, deal: Deal, others: Sequence[int] = OTHERS) -> Floats:
        """Par on each passage, once some others have played it."""
        rows = np.arange(len(deal.passages)).repeat(self.chance.choice(others, len(deal.passages)))
        earnest: list[list[list[float]]] = [[] for _ in deal.passages]
        for row, paid in zip(rows, self.play(deal.at(rows), self.skills(len(rows))).tolist(), strict=True):
            if self.sets_par(deal.passages[row], paid):
                earnest[row].append(paid)
        return np.array(
            [par(*each) for each in zip(self.prior[deal.passages].tolist(), earnest, strict=True)]
        )

    def _by_word(self, passages: Indices) -> Floats:
        offsets = self.chance.normal(0, WORD_SPREAD, (len(passages), self.words.max() + 1))
        return np.take_along_axis(offsets, self.words[passages], axis=1)

    def _record(self, passages: Indices, seed: int) -> None:
        bands = self._bands[passages].ravel()
        order = bands.argsort(kind="stable")
        self._sizes = np.bincount(bands, minlength=_BANDS)
        self._starts = self._sizes.cumsum() - self._sizes
        players = [SimulatedPlayer(skill, np.random.default_rng(seed)) for skill in _SKILLS]
        turns = [[turn for row in passages for turn in each.turns(self.puzzles[row])] for each in players]
        missed = np.array([[not turn.found for turn in each] for each in turns])
        paid = np.array([[turn.cost_bits for turn in each] for each in turns])
        # A missed word costs by its own rarity, so that part is taken out here and put back in `play`.
        self._paid = (paid - missed * self._unaided[passages].ravel())[:, order]
        self._missed = missed[:, order]
