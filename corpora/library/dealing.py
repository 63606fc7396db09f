"""Deals an entry's passages into pools, so that none gives another away."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from corpora.library.catalogue import Entry
from corpora.library.pieces import ChosenPassage
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.overlap import ReservedPhrases

OPEN = "open"
# Just enough for 1,000 ranked passages and two years of dailies. The well-known books fill the open pool.
SHARES = {"ranked": 0.525, "daily": 0.385, OPEN: 0.09}


class Stored(NamedTuple):
    """A passage that the site already has."""

    title: str
    printed: str
    pool: str


def deal(
    entry: Entry, chosen: Sequence[ChosenPassage], stored: Sequence[Stored]
) -> list[tuple[ChosenPassage, str]]:
    """Each passage that repeats no other's wording, and its pool.

    They come shuffled, so that a row's id says nothing of its neighbours.
    """
    reserved = ReservedPhrases(fold(other.printed, entry.language) for other in stored)
    pools = {_story(other.title): other.pool for other in stored}
    fresh = [each for each in chosen if reserved.reserve(fold(each.cut.printed, entry.language))]
    if entry.is_well_known or entry.language is not ENGLISH:
        pools = defaultdict(lambda: OPEN)
    else:
        _deal_stories(Counter(_story(each.title) for each in fresh), pools)
    shuffled = sorted(fresh, key=lambda each: hashlib.sha256(each.cut.printed.encode()).digest())
    return [(each, pools[_story(each.title)]) for each in shuffled]


def _deal_stories(sizes: Counter[str], pools: dict[str, str]) -> None:
    """A story goes whole to the pool that is furthest behind. The best come first, so each pool has some."""
    dealt = Counter(pools[story] for story in sizes.elements() if story in pools)
    for story, size in sizes.items():
        if story not in pools:
            pools[story] = min(SHARES, key=lambda pool: dealt[pool] / SHARES[pool])
            dealt[pools[story]] += size


def _story(title: str) -> str:
    """Known by its title, since a story may be retold in another file or another source."""
    return fold(title, ENGLISH).strip()
