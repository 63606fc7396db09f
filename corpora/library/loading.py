"""Loads one entry of the library, from its archive to its rows. The web process never imports this."""

import time
from collections.abc import Callable

from django.conf import settings

from corpora.imports.training import play_imported
from corpora.library.actions import forget_fetch, report_progress, store_entry, the_only_loader
from corpora.library.catalogue import Entry
from corpora.library.dealing import Stored, deal
from corpora.library.fetching import opened_archive
from corpora.library.pieces import ChosenPassage, choose
from corpora.library.queries import everyones_passages, is_loaded
from corpora.library.unpacking import Files, checked_files
from corpora.models import Corpus, LibraryFetch, Passage
from corpora.text.folding import fold

_SECONDS_A_LINE = 5


def load_entry(entry: Entry) -> int | None:
    """Stores all of it or none, and gives the number of passages, or None if the site had it already.

    Safe to repeat, to interrupt and to run twice at once. Raises Unavailable.
    """
    with the_only_loader():
        if is_loaded(entry):
            forget_fetch(entry)
            return None
        report_progress(entry, LibraryFetch.State.DOWNLOADING)
        with opened_archive(entry.source, settings.DATA_DIR, _download_reporter(entry)) as archive:
            files = checked_files(entry, archive)
        report_progress(entry, LibraryFetch.State.READING)
        return _store(entry, files)


def _store(entry: Entry, files: Files) -> int:
    chosen = choose(entry.source.name, files, entry.language)
    others = everyones_passages(entry.language.code).values_list("title", "lead_in", "printed_text", "pool")
    stored = [Stored(title, f"{lead_in} {rest}", pool) for title, lead_in, rest, pool in others]
    dealt = deal(entry, chosen.passages, stored)
    folded_prose = fold(chosen.prose, entry.language)
    corpus = Corpus(
        slug=entry.slug,
        title=entry.title,
        author=entry.author,
        language=entry.language.code,
        prose_symbols=len(folded_prose),
        source=entry.source.page,
        licence=entry.licence,
        shelf=entry.shelf,
        origin=Corpus.Origin.LIBRARY,
        is_public=bool(dealt),  # The operator may have published the same book already.
    )
    rows = [_row(corpus, passage, pool) for passage, pool in dealt]
    plays = play_imported(rows, folded_prose, entry.language, lambda step, fraction: None)
    store_entry(entry, corpus, rows, plays)
    return len(rows)


def _row(corpus: Corpus, passage: ChosenPassage, pool: str) -> Passage:
    return Passage(
        corpus=corpus,
        title=passage.title,
        author=passage.author,
        source=passage.source,
        licence=passage.licence,
        lead_in=passage.cut.lead_in,
        text=passage.cut.text,
        printed_text=passage.cut.printed_text,
        pool=pool,
        difficulty=passage.difficulty.value,
        stands_alone=True,
        merit=passage.merit,
    )


def _download_reporter(entry: Entry) -> Callable[[int], None]:
    """Tells the pages of every percent, and the terminal every few seconds."""
    reported, printed_at = 0, time.monotonic()

    def report(percent: int) -> None:
        nonlocal reported, printed_at
        if percent == reported:
            return
        reported = percent
        report_progress(entry, LibraryFetch.State.DOWNLOADING, percent)
        if time.monotonic() - printed_at > _SECONDS_A_LINE:  # Not translated.
            printed_at = time.monotonic()
            print(f"Downloading {entry.source.name}: {percent}%", flush=True)

    return report
