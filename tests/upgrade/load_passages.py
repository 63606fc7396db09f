"""Run by a release's own Python: its first start, on model-written passages in place of the books.

Its imports are the recorded release's, so they must not follow a module that moves.
"""

from itertools import cycle
from pathlib import Path

from guessgame.database.starting import django_ready

with django_ready():
    from guessgame.core.text.difficulty import Difficulty
    from guessgame.core.text.folding import fold
    from guessgame.core.text.passages import CutPassage

    from corpora.starter import books, selection
    from corpora.starter.load import load_starter_corpora
    from corpora.starter.ngrams import save_starter_ngrams

    lines = Path(__file__).with_name("passages.txt").read_text().splitlines()
    book = books.Book(books.Collection("tales", "Tales", True), "Short Tales", "A model", "", True, ())
    cuts = [
        CutPassage(lead_in, fold(rest, selection.LANGUAGE).strip(), rest)
        for lead_in, rest in (line.split(" | ") for line in lines)
    ]
    passages = tuple(
        selection.StarterPassage(book, cut, Difficulty.EASY, pool)
        for cut, pool in zip(cuts, cycle(("ranked", "open", "open", "daily", "open", "open")))
    )
    training = tuple(fold(cut.lead_in, selection.LANGUAGE) for cut in cuts)
    books.SOURCE = "Model-written"
    selection.select_starter_texts = lambda _: selection.StarterSelection(passages, training)
    load_starter_corpora(lambda *_: None, save_starter_ngrams)
