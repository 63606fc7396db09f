"""Shannon's second experiment: N - 1 symbols from a random place, and guesses at the next."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, Self

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, SPACE
from corpora.text.rudeness import is_rude
from games.rules.script import Script

# Few, so that one class fills each in a round. Check a change with `python -m benchmarks.curve`.
VALUES_OF_N = (1, 3, 10, 100)
_LONGEST_CUE = max(VALUES_OF_N) - 1


class Source(NamedTuple):
    """Folded text, and the first place in it that may be asked for. That is the same for every N."""

    text: str
    first_place: int

    @classmethod
    def of(cls, lead_in: str, text: str) -> Self:
        before = fold(lead_in + SPACE, ENGLISH)
        return cls(before + text, max(len(before), _LONGEST_CUE))

    @property
    def places(self) -> range:
        return range(self.first_place, len(self.text))

    def before(self, place: int, n: int) -> str:
        return self.text[place - n + 1 : place]


def trial_scripts(sources: Sequence[Source], trials: int, chance: Random) -> Iterator[Script]:
    """One for each player. Sources are dealt in turn, so no trial of theirs gives away another."""
    turns = cycle(sources)
    while True:
        drawn = [_trial(turns, n, chance) for n in islice(_shuffled_blocks(chance), trials)]
        answers = "".join(answer for _, answer in drawn)
        yield Script(lead_in="", answers=answers, cues=[(before, "") for before, _ in drawn])


def _shuffled_blocks(chance: Random) -> Iterator[int]:
    """Practice, tiredness and stopping early then fall on every N alike."""
    while True:
        yield from chance.sample(VALUES_OF_N, len(VALUES_OF_N))


def _trial(sources: Iterator[Source], n: int, chance: Random) -> tuple[str, str]:
    source = next(sources)
    for place in chance.sample(source.places, min(len(source.places), 5)):
        before, answer = source.before(place, n), source.text[place]
        # Cutting a decent word can leave a rude one.
        cut = (
            before.partition(SPACE)[0],
            before.rpartition(SPACE)[2],
            (before + answer).rpartition(SPACE)[2],
        )
        if not any(map(is_rude, cut)):
            break
    return before, answer
