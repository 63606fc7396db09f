"""Finds the likeliest next words, which may each be spelled by several tokens and in several ways."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from corpora.machines.forecasts import FAVOURITES_KEPT
from corpora.machines.transformer.beam import Beam
from corpora.machines.transformer.hypothesis import Hypothesis, TokenPath
from corpora.machines.transformer.passes import Search, step_after
from corpora.machines.transformer.spellings import Spellings
from corpora.text.languages import SPACE
from corpora.text.rudeness import is_rude_when_folded

_TOKENS_A_HYPOTHESIS = 40
_EXPANSIONS_A_ROUND = (6, 12, 12)  # The first round sets the bar that the others must be able to clear.

_Stem = tuple[str, bytes]  # The letters so far, and the first byte of the next if a token ended inside it.


@dataclass
class _Tally:
    spellings: Spellings
    finished: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    unfinished: defaultdict[_Stem, list[TokenPath]] = field(default_factory=lambda: defaultdict(list))

    def add_continuations(self, letters: str, hypothesis: Hypothesis) -> None:
        for spelling, path in _likeliest_tokens(hypothesis):
            word, space, _ = (letters + spelling).partition(SPACE)
            if space:
                self.finished[word] += path.mass
            else:
                self.add_unfinished(word, path)

    def add_unfinished(self, letters: str, path: TokenPath) -> None:
        self.unfinished[letters, self.spellings.half_letter(path.token)].append(path)

    def favourites(self) -> list[tuple[str, float]]:
        ranked = sorted(self.finished.items(), key=lambda entry: (-entry[1], entry[0]))
        language = self.spellings.language
        polite = (entry for entry in ranked if entry[1] and not is_rude_when_folded(entry[0], language))
        return list(islice(polite, FAVOURITES_KEPT))

    def contenders(self, most: int) -> list[tuple[_Stem, float]]:
        """The heaviest unfinished strings that could still become a favourite."""
        favourites = self.favourites()
        bar = favourites[-1][1] if len(favourites) == FAVOURITES_KEPT else 0
        masses = [(stem, sum(path.mass for path in paths)) for stem, paths in self.unfinished.items()]
        return sorted((entry for entry in masses if entry[1] > bar), key=lambda entry: -entry[1])[:most]


def likeliest_words(beam: Beam) -> Search[list[tuple[str, float]]]:
    """The five favourites and their chances, from a settled beam at the start of a word."""
    tally = _Tally(beam.spellings)
    for hypothesis in beam.hypotheses:
        tally.add_continuations("", hypothesis)
    for most in _EXPANSIONS_A_ROUND:
        if not (contenders := tally.contenders(most)):
            break
        # A string's likeliest path stands for all of them.
        paths = [max(tally.unfinished.pop(stem), key=lambda path: path.mass) for stem, _ in contenders]
        outcomes = yield [step_after(path.context, path.token) for path in paths]
        for ((letters, _), mass), path, outcome in zip(contenders, paths, outcomes, strict=True):
            following = Hypothesis.after(outcome, beam.spellings.following(path.token, False), mass)
            tally.finished[letters] += float(following.narrowed(SPACE).masses.sum())
            tally.add_continuations(letters, following)
            for half in following.half_letters(beam.spellings):
                tally.add_unfinished(letters, half)
        del outcomes, outcome, following  # Or a waiting search holds a vocabulary's chances for each.
    return tally.favourites()


def _likeliest_tokens(hypothesis: Hypothesis) -> Iterator[tuple[str, TokenPath]]:
    """Those that go on with a letter, each with the rest of its spelling."""
    first_letter = hypothesis.branches[1]  # The space sorts before the letters.
    masses = hypothesis.masses[first_letter:]
    if not len(masses):
        return
    for index in np.argpartition(masses, -min(len(masses), _TOKENS_A_HYPOTHESIS))[-_TOKENS_A_HYPOTHESIS:]:
        row = first_letter + int(index)
        yield hypothesis.table.spellings[hypothesis.first + row][len(hypothesis.seen) :], hypothesis.path(row)
