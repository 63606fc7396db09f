"""Asking for the library's entries, and recording how each fetch goes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from corpora.actions import prompt_model, store_corpora
from corpora.job_queue import defer_unless_waiting
from corpora.library.catalogue import Entry, all_entries
from corpora.library.fetching import whereabouts
from corpora.library.queries import library_corpora
from corpora.models import Corpus, LibraryFetch, MachinePlay, Passage

_LOADING_LOCK = 0x4C494252  # Any number that no other advisory lock in the database uses.


def want(entries: Sequence[Entry]) -> None:
    """Have the scheduler fetch them. Safe to repeat: asking again hastens none that has failed."""
    loaded = set(library_corpora().values_list("slug", flat=True))
    rows = [LibraryFetch(slug=entry.slug, is_wanted=True) for entry in entries if entry.slug not in loaded]
    if rows:
        LibraryFetch.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["slug"], update_fields=["is_wanted"]
        )
        transaction.on_commit(lambda: defer_unless_waiting("corpora.jobs.fetch_library"))


def want_nothing() -> None:
    """The failures are kept, or starting with and without the library in turn would hasten them."""
    LibraryFetch.objects.update(is_wanted=False)


def forget_failures_elsewhere() -> None:
    """There is no cause to wait once the operator has named another folder, or mended a file in it."""
    for entry in all_entries():
        elsewhere = _fetch_of(entry).exclude(failed_from=whereabouts(entry.source))
        elsewhere.exclude(failed_at=None).update(state=LibraryFetch.State.WAITING, reason="", failed_at=None)


@contextmanager
def the_only_loader() -> Iterator[None]:
    """One entry is loaded at a time, so that each is checked against all that came before."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOADING_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOADING_LOCK])


def count_try(entry: Entry) -> int:
    """Before any work, so that it counts however it ends. Gives the tries since the last failure."""
    _fetch_of(entry).update(tries=F("tries") + 1)
    return _fetch_of(entry).values_list("tries", flat=True).first() or 0


def report_progress(entry: Entry, state: LibraryFetch.State, percent: int = 0) -> None:
    _fetch_of(entry).update(state=state, percent=percent, reason="")


def report_failure(entries: Iterable[Entry], reason: str) -> None:
    failure = {"state": LibraryFetch.State.FAILED, "reason": reason, "failed_at": Now(), "tries": 0}
    for entry in entries:
        _fetch_of(entry).update(**failure, failed_from=whereabouts(entry.source))


@transaction.atomic
def store_entry(
    entry: Entry, corpus: Corpus, passages: Sequence[Passage], plays: Sequence[MachinePlay]
) -> None:
    store_corpora([corpus], passages, plays)
    forget_fetch(entry)
    transaction.on_commit(prompt_model, robust=True)


def forget_fetch(entry: Entry) -> None:
    _fetch_of(entry).delete()


def _fetch_of(entry: Entry) -> QuerySet[LibraryFetch]:
    return LibraryFetch.objects.filter(slug=entry.slug)
