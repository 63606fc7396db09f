"""Turns a book that has been read, or a passage written by hand, into the rows of a draft corpus."""

import secrets
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from django.utils.text import slugify

from corpora.errors import Refusal
from corpora.imports.queries import passages_imported_by
from corpora.imports.training import StepReporter, play_imported
from corpora.marks import translatable
from corpora.models import Corpus, MachinePlay, Passage
from corpora.reading.book import Book, BookPassage
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from corpora.text.reading_age import reading_age

MOST_PASSAGES = 5000

_PAST_THE_LIMIT = translatable("Past the limit of 5,000 passages")
_LONGEST_TITLE = 200
_LEAD_IN_AS_TITLE = 40


@dataclass(frozen=True)
class Draft:
    corpus: Corpus
    passages: list[Passage]
    plays: list[MachinePlay]


def draft_of_book(
    book: Book, file_name: str, language: Language, owner_id: int | None, progress: StepReporter
) -> Draft:
    chosen = _evenly(book.passages, MOST_PASSAGES)
    new = _not_yet_imported(chosen, language, owner_id)
    share_a_passage = (1 - sum(book.left_out.values())) / len(book.passages)
    left_out = book.left_out | {
        _PAST_THE_LIMIT: share_a_passage * (len(book.passages) - len(chosen)),
        translatable("Already in another of your texts"): share_a_passage * (len(chosen) - len(new)),
    }
    corpus = Corpus(
        title=(book.title or PurePath(file_name).stem)[:_LONGEST_TITLE],
        author=book.author,
        owner_id=owner_id,
        left_out=[[reason, round(100 * share, 2)] for reason, share in left_out.items() if share],
    )
    return _draft(corpus, new, book.prose, language, progress)


def draft_of_passage(
    cut: CutPassage, spare_title: str, language: Language, owner_id: int, progress: StepReporter
) -> Draft:
    # A lesson takes its title from this, and pupils see that, so it holds nothing that they have to guess.
    title = textwrap.shorten(cut.lead_in, _LEAD_IN_AS_TITLE, placeholder="…") or spare_title
    new = _not_yet_imported([BookPassage(cut, reading_age(cut.printed, language))], language, owner_id)
    return _draft(Corpus(title=title, owner_id=owner_id), new, cut.printed, language, progress)


def _draft(
    corpus: Corpus, chosen: Sequence[BookPassage], prose: str, language: Language, progress: StepReporter
) -> Draft:
    folded_prose = fold(prose, language)
    corpus.slug = f"{slugify(corpus.title)[:40].strip('-') or 'text'}-{secrets.token_hex(3)}"
    corpus.language, corpus.is_draft, corpus.prose_symbols = language.code, True, len(folded_prose)
    passages = [
        Passage(
            corpus=corpus,
            title=corpus.title,
            author=corpus.author,
            lead_in=cut.lead_in,
            text=cut.text,
            printed_text=cut.printed_text,
            difficulty=difficulty.value,
        )
        for cut, difficulty in chosen
    ]
    return Draft(corpus, passages, play_imported(passages, folded_prose, language, progress))


def _evenly(passages: Sequence[BookPassage], most: int) -> list[BookPassage]:
    kept = min(len(passages), most)
    return [passages[index * len(passages) // kept] for index in range(kept)]


def _not_yet_imported(
    chosen: list[BookPassage], language: Language, owner_id: int | None
) -> list[BookPassage]:
    def identity(lead_in: str, text: str) -> tuple[str, str]:
        """Folded, since another encoding may have other quotation marks and dashes."""
        return fold(lead_in, language).strip(), text

    stored = passages_imported_by(owner_id, language.code).values_list("lead_in", "text", "corpus")
    holders = {identity(lead_in, text): corpus_id for lead_in, text, corpus_id in stored}
    held_by = [holders.get(identity(cut.lead_in, cut.text)) for cut, _ in chosen]
    if all(held_by):
        holder = Corpus.objects.get(pk=held_by[0] or 0)
        raise Refusal(
            "That text has been imported already, as “{held_in}”. Nothing was added.", held_in=holder
        )
    return [passage for passage, holder in zip(chosen, held_by, strict=True) if not holder]
