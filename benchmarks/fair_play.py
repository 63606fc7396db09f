"""Do ratings order simulated players by skill, are copiers held, and are honest players left alone?

python -m benchmarks.fair_play

It plays 600 starter passages, with par from 0, 1, 2, 5 or 12 earlier players, in about three minutes. The
limits were set on another seed. In Letters a typical player scores 1.8, and a strong one, two deviations
better, 1.5. Beyond what Kneser-Ney sees, skill is assumed to move with the passage (a deviation of about
0.2 bits a symbol, shared by everyone), the word (0.3 shared and 0.3 personal) and the round (0.08).

Honest rows have 4,000 players, or 2,000 when always first to a passage, and copiers' rows 300. Rank
correlations are over 1,500 players.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated_crowd import OTHERS, Crowd, Deal, Indices
from benchmarks.simulated_play import played_passages
from corpora.machines.entropy import Floats
from corpora.starter.selection import select_starter_texts
from games.rules.fair_play import assess, one_round, over_time
from games.rules.game import Game
from games.rules.mode import Ending
from games.rules.moves import Kind, Move, Turn
from games.rules.registry import MODES
from games.rules.simulation import STRONG_SKILL, TYPICAL_SKILL
from games.scoring.rating import par, rating, sets_par

ROUNDS_A_YEAR = 365
ROUNDS_A_SEASON = 10

# Given what each position of each round would cost beyond par, how many positions get played.
Quitting = Callable[[Floats, np.random.Generator], Indices]


def never_quit(behind: Floats, chance: np.random.Generator) -> Indices:
    return np.full(len(behind), behind.shape[1])


def quit_at_random(behind: Floats, chance: np.random.Generator) -> Indices:
    rounds, positions = behind.shape
    return np.where(chance.random(rounds) < 1 / 3, chance.integers(1, positions, rounds), positions)


def quit_bad_rounds(behind: Floats, chance: np.random.Generator) -> Indices:
    """The third of rounds that are furthest behind par at half way stop there."""
    half = behind.shape[1] // 2
    so_far = behind[:, :half].sum(axis=1)
    return np.where(so_far > np.quantile(so_far, 2 / 3), half, behind.shape[1])


class Season(NamedTuple):
    """One figure a player."""

    skills: Floats
    scores: Floats
    ratings: Floats
    ratings_had_they_finished: Floats

    def agreement(self, merits: Floats) -> float:
        """Spearman's correlation with true skill."""
        return float(np.corrcoef(self.skills.argsort().argsort(), merits.argsort().argsort())[0, 1])


def season(crowd: Crowd, players: int, quitting: Quitting) -> Season:
    """Everyone plays ten passages that are new to them, each shared with about thirty others in the end."""
    deal, skills = crowd.deal(players // 3), crowd.skills(players)
    unseen = crowd.chance.random((players, len(deal.passages))).argsort(axis=1)
    priors, sizes = crowd.prior[deal.passages].tolist(), crowd.symbols[deal.passages].tolist()
    earnest: list[list[list[float]]] = [[] for _ in deal.passages]
    played = []
    for rows in unseen.T[:ROUNDS_A_SEASON]:
        costs = crowd.play(deal.at(rows), skills)
        pars = np.array([par(*each) for each in zip(priors, earnest, strict=True)])
        stops = quitting(costs - pars[rows], crowd.chance)
        for player, (row, whole, stop) in enumerate(zip(rows, costs.tolist(), stops, strict=True)):
            charged = crowd.puzzles[deal.passages[row]].charge_skipped(whole[:stop])
            played.append((player, row, whole, stop, sum(charged)))
            if sets_par(charged == whole and crowd.sets_par(deal.passages[row], whole), charged, priors[row]):
                earnest[row].append(charged)
    par_bits = [sum(par(*each)) for each in zip(priors, earnest, strict=True)]
    totals = np.zeros((players, 5))
    for player, row, whole, stop, charged_bits in played:
        savings = par_bits[row] - charged_bits, par_bits[row] - sum(whole)
        totals[player] += sum(whole[:stop]), sum(sizes[row][:stop]), *savings, sum(sizes[row])
    bits, symbols, saved_bits, saved_by_finishing, rated = totals.T
    rate = np.vectorize(rating)
    return Season(skills, bits / symbols, rate(saved_bits, rated), rate(saved_by_finishing, rated))


class Site:
    """Passages with their pars, as a player finds them."""

    def __init__(self, crowd: Crowd, passages: int, others: tuple[int, ...] = OTHERS) -> None:
        self.crowd, self.deal = crowd, crowd.deal(passages)
        self.pars = crowd.pars(self.deal, others)

    def held_in_a_year(self, skills: Floats) -> float:
        """The share of these honest players who are ever held."""
        limits, least = self.crowd.mode.hold_limits, self.crowd.least[self.deal.passages]
        suspicion, held = np.zeros(len(skills)), np.zeros(len(skills), dtype=bool)
        for day in range(ROUNDS_A_YEAR):
            rows = self.crowd.chance.integers(len(self.pars), size=len(skills))
            lost = self.crowd.play(self.deal.at(rows), skills) - least[rows]
            par_lost = self.pars[rows] - least[rows]
            suspicion, too_lucky = over_time(limits, lost, par_lost, suspicion)
            held |= too_lucky | one_round(limits, lost, par_lost, first_round=day == 0)
        return float(held.mean())

    def rounds_until_held(self, copier: "Copier", players: int, newcomers: bool = True) -> Floats:
        """For each of these copiers. Infinite for one who lasts twenty rounds."""
        return np.array([self._rounds_until_held(copier, newcomers) for _ in range(players)])

    def _rounds_until_held(self, copier: "Copier", newcomer: bool) -> float:
        suspicion = 0.0
        for played, row in enumerate(self.crowd.chance.integers(len(self.pars), size=(20, 1))):
            deal = self.deal.at(row)
            verdict = assess(
                self.crowd.puzzles[deal.passages[0]],
                copier(self.crowd, deal),
                self.pars[row[0]].tolist(),
                suspicion,
                first_round=newcomer and not played,
            )
            if verdict.too_good or verdict.too_lucky:
                return played + 1
            suspicion = verdict.suspicion
        return np.inf


Copier = Callable[[Crowd, Deal], list[Turn]]


def copy(crowd: Crowd, deal: Deal, misses: int = 0, share_played: float = 1) -> list[Turn]:
    """Types the text, but for a wrong first try at a few positions."""
    game = crowd.puzzles[deal.passages[0]].game
    wrong = crowd.chance.permutation(len(game.questions)) < misses
    return list(_copied_turns(game, wrong))[: round(share_played * len(game.questions))]


def peek(crowd: Crowd, deal: Deal, share_of_words: float) -> list[Turn]:
    """Looks up some words, and plays the rest as a typical player."""
    passage = deal.passages[0]
    words = crowd.words[passage]
    looked_up = (crowd.chance.random(words.max() + 1) < share_of_words)[words]
    costs = np.where(looked_up, crowd.least[passage], crowd.play(deal, np.array([TYPICAL_SKILL]))[0])
    return crowd.turns(costs.tolist())


def _copied_turns(game: Game, wrong: NDArray[np.bool_]) -> Iterator[Turn]:
    confidences = game.mode.confidences_percent or (None,)
    for question, miss in zip(game.questions, wrong.tolist(), strict=True):
        decoy = Move(Kind.GUESS, "q" if question.answer == "z" else "z", confidences[-1])
        tries = ((decoy,) * miss + (Move(Kind.GUESS, question.answer, confidences[-1]),))[: game.max_tries]
        ending = Ending(int(miss), miss < game.max_tries, tries)
        cost_bits = game.mode.cost_bits(game.language, question, ending)
        yield Turn(question.answer, question.symbols, ending.misses, ending.found, cost_bits, tries)


COPIERS: dict[str, Copier] = {
    "copies": copy,
    "one miss": partial(copy, misses=1),
    "two misses": partial(copy, misses=2),
    "skips the last sixth": partial(copy, share_played=5 / 6),
    "skips the second half": partial(copy, share_played=1 / 2),
    "six misses": partial(copy, misses=6),
    "looks up 3 words in 4": partial(peek, share_of_words=3 / 4),
    "looks up 1 word in 2": partial(peek, share_of_words=1 / 2),
    "looks up 1 word in 4": partial(peek, share_of_words=1 / 4),
}


def main() -> None:
    passages = played_passages(select_starter_texts(), 600)
    for mode in MODES.values():
        print(mode.name)
        crowd = Crowd(passages, mode, turns_a_skill=4800, seed=2)
        for quitting in (never_quit, quit_at_random, quit_bad_rounds):
            played = season(crowd, 1500, quitting)
            gain = played.ratings - played.ratings_had_they_finished
            weakest = played.skills < np.quantile(played.skills, 0.1)
            print(
                f"  {quitting.__name__:16} rating {played.agreement(played.ratings):.2f}"
                f"  score {played.agreement(-played.scores):.2f}"
                f"  gain by quitting {gain.mean():+.3f}, weakest tenth {gain[weakest].mean():+.3f}"
            )
        site, empty = Site(crowd, 12_000), Site(crowd, 12_000, others=(0,))
        for name, where, skills in (
            ("everyone", site, crowd.skills(4000)),
            ("strong", site, np.full(4000, STRONG_SKILL)),
            ("everyone, par unplayed", empty, crowd.skills(2000)),
            ("strong, par unplayed", empty, np.full(2000, STRONG_SKILL)),
            ("four deviations up", site, np.full(500, 2 * STRONG_SKILL - TYPICAL_SKILL)),
        ):
            print(f"  held in a year: {name:24} {where.held_in_a_year(skills):.2%}")
        for (name, copier), newcomers in product(COPIERS.items(), (True, False)):
            rounds = site.rounds_until_held(copier, 300, newcomers)
            shares = "  ".join(f"{count}: {np.mean(rounds <= count):4.0%}" for count in (1, 3, 5, 20))
            print(f"  {name:22} {'new' if newcomers else 'old'}  held by round {shares}")


if __name__ == "__main__":
    main()
