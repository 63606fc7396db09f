"""Passages of each origin, for tests of what is drawn."""

from corpora.models import Corpus, Passage
from tests.support.world import make_passage


def shelved(origin, shelf, pool="open", **fields):
    corpus, _ = Corpus.objects.get_or_create(
        slug=f"{origin}-{shelf}",
        title=shelf.title(),
        language="en",
        origin=origin,
        shelf=shelf,
        source="The attic",
        licence="Public domain",
        is_public=True,
    )
    passage = make_passage(pool, **{"stands_alone": True, "merit": 50} | fields)
    Passage.objects.filter(pk=passage.pk).update(corpus=corpus)
    return Passage.objects.get(pk=passage.pk)


def from_library(pool="open", **fields):
    return shelved("library", "stories", pool, **fields)


def original(pool="open", **fields):
    return shelved("original", "originals", pool, author="Model-written", **fields)


def old(pool="open", **fields):
    return shelved("starter", "classics", pool, **fields)


def speech(pool="open", **fields):
    return shelved("starter", "speeches", pool, **fields)
