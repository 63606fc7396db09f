"""How often each guess number was needed: all that Shannon's bounds depend on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self


class Outcome(NamedTuple):
    misses: int
    found: bool


@dataclass(frozen=True)
class Histogram:
    """Both tuples are indexed by the number of wrong guesses."""

    found: tuple[int, ...]
    given_up: tuple[int, ...]

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], alphabet_size: int) -> Self:
        found, given_up = [0] * alphabet_size, [0] * alphabet_size
        for outcome in outcomes:
            (found if outcome.found else given_up)[outcome.misses] += 1
        return cls(tuple(found), tuple(given_up))

    @property
    def counts(self) -> list[int]:
        """The stored form. Histograms of one alphabet pool by adding these."""
        return [*self.found, *self.given_up]

    @property
    def alphabet_size(self) -> int:
        return len(self.found)

    @property
    def symbols(self) -> int:
        return sum(self.counts)

    def outcomes(self) -> Iterator[tuple[Outcome, int]]:
        """Each outcome that occurred, with how often."""
        for found, counts in ((True, self.found), (False, self.given_up)):
            yield from ((Outcome(misses, found), count) for misses, count in enumerate(counts) if count)
