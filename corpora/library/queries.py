"""What the site has of the library, and what it is waiting for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Now

from corpora.library.catalogue import Entry, all_entries
from corpora.models import Corpus, LibraryFetch, Passage

PAUSE_AFTER_A_FAILURE = timedelta(hours=1)


@dataclass(frozen=True)
class Standing:
    entry: Entry
    is_loaded: bool
    fetch: LibraryFetch | None  # Only while it is wanted and not loaded.

    @property
    def state(self) -> str:
        if self.is_loaded:
            return "loaded"
        return self.fetch.state if self.fetch else "absent"


def library_corpora() -> QuerySet[Corpus]:
    return Corpus.objects.filter(origin=Corpus.Origin.LIBRARY)


def is_loaded(entry: Entry) -> bool:
    return library_corpora().filter(slug=entry.slug).exists()


def standings() -> list[Standing]:
    # In this order, one that is stored between the two queries is never taken for absent.
    wanted = LibraryFetch.objects.filter(is_wanted=True).in_bulk()
    loaded = set(library_corpora().values_list("slug", flat=True))
    return [
        Standing(entry, entry.slug in loaded, None if entry.slug in loaded else wanted.get(entry.slug))
        for entry in all_entries()
    ]


def due_entries() -> list[Entry]:
    rested = Q(failed_at=None) | Q(failed_at__lt=Now() - PAUSE_AFTER_A_FAILURE)
    due = set(LibraryFetch.objects.filter(rested, is_wanted=True).values_list("slug", flat=True))
    return [entry for entry in all_entries() if entry.slug in due]


def pool_sizes() -> dict[str, Counter[str]]:
    """By a library corpus's slug, and then by pool."""
    shown = Passage.objects.filter(corpus__in=library_corpora(), hidden=False)
    sizes: dict[str, Counter[str]] = defaultdict(Counter)
    for slug, pool, size in shown.values_list("corpus__slug", "pool").annotate(size=Count("pk")):
        sizes[slug][pool] = size
    return sizes


def everyones_passages(language_code: str) -> QuerySet[Passage]:
    """Those that came with the game or have been published, hidden or not."""
    return Passage.objects.filter(
        ~Q(corpus__origin="") | Q(corpus__is_public=True), corpus__language=language_code
    ).order_by("pk")
