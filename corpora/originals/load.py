"""Puts each language's originals, and the n-grams' play on them, into the database."""

from itertools import cycle

from corpora import credits
from corpora.actions import store_built_in_corpora
from corpora.imports.training import play_imported
from corpora.models import Corpus, Passage
from corpora.originals.passages import read_originals
from corpora.queries import languages_without_originals
from corpora.shelves import ORIGINALS
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, SPACE, Language
from corpora.text.merit import BEST, GOOD
from corpora.text.reading_age import reading_age
from corpora.text.verdicts import was_found

# Ranked play and the daily are in English only.
_ENGLISH_POOL_ROTA = ("ranked", "open", "daily", "ranked", "open")


def load_originals(language: Language) -> None:
    """Safe to repeat, to interrupt and to run twice at once."""
    if language not in languages_without_originals():
        return
    corpus, passages = rows_of_originals(language)
    plays = play_imported(passages, _folded_prose(passages, language), language, lambda label, fraction: None)
    store_built_in_corpora([corpus], passages, plays)


def rows_of_originals(language: Language) -> tuple[Corpus, list[Passage]]:
    corpus = Corpus(
        slug=f"originals-{language.code}",
        title=credits.ORIGINALS_TITLES[language.code],
        author=credits.ORIGINALS_AUTHOR,
        language=language.code,
        source=credits.ORIGINALS_SOURCE,
        licence=credits.ORIGINALS_LICENCE,
        origin=Corpus.Origin.ORIGINAL,
        shelf=ORIGINALS.key,
        is_public=True,
    )
    pools = cycle(_ENGLISH_POOL_ROTA if language is ENGLISH else [Passage.Pool.OPEN])
    passages = [
        Passage(
            corpus=corpus,
            title=original.title,
            author=credits.ORIGINALS_AUTHOR,
            lead_in=original.cut.lead_in,
            text=original.cut.text,
            printed_text=original.cut.printed_text,
            pool=pool,
            difficulty=reading_age(original.cut.printed, language).value,
            stands_alone=True,
            merit=GOOD if was_found("good", original.cut) else BEST,
        )
        for original, pool in zip(read_originals(language), pools, strict=False)
    ]
    corpus.prose_symbols = len(_folded_prose(passages, language))
    return corpus, passages


def _folded_prose(passages: list[Passage], language: Language) -> str:
    return fold(SPACE.join(f"{each.lead_in} {each.printed_text}" for each in passages), language)
