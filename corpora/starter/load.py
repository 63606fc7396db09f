"""Puts the starter passages and the English originals, with the n-grams' play, into a new database."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from corpora.actions import store_built_in_corpora
from corpora.credits import PUBLIC_DOMAIN, STARTER_SOURCE
from corpora.models import Corpus, Passage
from corpora.queries import has_starter_corpora
from corpora.shelves import CLASSICS, SPEECHES
from corpora.text.languages import ENGLISH


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A load makes millions of objects and keeps them, so searching them for cycles only wastes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_collector_paused()
def load_starter_corpora(
    progress: Callable[[str, float], None], keep_training_text: Callable[[str], None] = lambda text: None
) -> None:
    """Safe to repeat, to interrupt and to run twice at once. Reports a label and a fraction of the whole."""
    if has_starter_corpora():
        return
    # Imported here so that later starts, which only ask whether to load, stay quick.
    from corpora.ngram_play import play_ngrams
    from corpora.originals.load import rows_of_originals
    from corpora.starter.selection import select_starter_texts

    progress("Reading the books", 0.0)
    selection = select_starter_texts(lambda fraction: progress("Choosing passages", 0.1 + 0.35 * fraction))

    corpora = {
        collection: Corpus(
            slug=collection.slug,
            title=collection.title,
            language=ENGLISH.code,
            source=STARTER_SOURCE,
            licence=PUBLIC_DOMAIN,
            origin=Corpus.Origin.STARTER,
            shelf=(CLASSICS if collection.is_story else SPEECHES).key,
            needs_grading=True,  # In the background, since the first round is an original.
            is_public=True,
        )
        for collection in dict.fromkeys(passage.book.collection for passage in selection.passages)
    }
    rows = [
        Passage(
            corpus=corpora[passage.book.collection],
            title=passage.book.title,
            author=passage.book.author,
            pool=passage.pool,
            difficulty=passage.difficulty.value,
            **vars(passage.cut),
        )
        for passage in selection.passages
    ]
    # Here, so that the machines are trained only once. No original shares a phrase with the training text.
    originals, original_rows = rows_of_originals(ENGLISH)
    rows += original_rows

    def announce(machine_name: str, fraction: float) -> None:
        progress(f"{machine_name} is playing them", 0.5 + 0.35 * fraction)

    plays = play_ngrams(rows, selection.training_text, ENGLISH, announce=announce)

    progress("Saving the passages", 0.85)
    with ThreadPoolExecutor() as threads:  # Half of saving is waiting for the database.
        keeping = threads.submit(keep_training_text, selection.training_text)
        store_built_in_corpora([*corpora.values(), originals], rows, plays)
        keeping.result()
    progress("Passages ready", 1.0)
