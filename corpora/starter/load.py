"""Puts the starter passages, and the n-grams' play on them, into the database at the first start."""

from collections.abc import Callable
from dataclasses import replace

from corpora.actions import store_starter_corpora
from corpora.models import Corpus, Passage
from corpora.queries import has_starter_corpora


def starter_corpora_loaded() -> bool:
    return has_starter_corpora()


def load_starter_corpora(progress: Callable[[str, float], None]) -> None:
    """Safe to repeat, to interrupt and to run twice at once. Reports a label and a fraction of the whole."""
    if starter_corpora_loaded():
        return
    # Imported here so that later starts, which only ask whether to load, stay quick.
    from corpora.starter.books import LICENCE, SOURCE
    from corpora.starter.selection import LANGUAGE, select_starter_texts
    from guessgame.core.predictors.machines import MACHINES
    from guessgame.core.predictors.ngram import NGRAM_ORDERS, NgramPredictor
    from guessgame.core.text.passages import TEXT_SYMBOLS

    progress("Reading the books", 0.0)
    selection = select_starter_texts(lambda fraction: progress("Choosing passages", 0.1 + 0.45 * fraction))

    played = [replace(passage.cut, text=passage.cut.text[:TEXT_SYMBOLS]) for passage in selection.passages]
    plays = {}
    for done, (key, order) in enumerate(NGRAM_ORDERS.items()):
        progress(f"{MACHINES[key].name} is playing them", 0.65 + 0.25 * done / len(NGRAM_ORDERS))
        plays[key] = NgramPredictor(selection.training_text, order, LANGUAGE).play(played)

    progress("Saving the passages", 0.9)
    corpora = {
        collection: Corpus(
            slug=collection.slug,
            title=collection.title,
            language=LANGUAGE.code,
            source=SOURCE,
            licence=LICENCE,
            is_starter=True,
        )
        for collection in dict.fromkeys(passage.book.collection for passage in selection.passages)
    }
    rows = [
        Passage(
            corpus=corpora[passage.book.collection],
            title=passage.book.title,
            author=passage.book.author,
            lead_in=passage.cut.lead_in,
            text=passage.cut.text,
            printed_text=passage.cut.printed_text,
            pool=passage.pool,
            difficulty=passage.difficulty.value,
        )
        for passage in selection.passages
    ]
    store_starter_corpora(list(corpora.values()), rows, plays)
    progress("Passages ready", 1.0)
