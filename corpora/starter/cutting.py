"""Cuts a book by the starter's strict rules: doubtful text is dropped, where an import's is repaired."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from corpora.reading.cutting import Cutter
from corpora.reading.lines import with_newlines
from corpora.reading.matter import in_gutenberg_wrapper
from corpora.reading.sentences import split_sentences
from corpora.reading.typography import QUOTATION_MARKS
from corpora.starter.filters import is_clean_sentence, is_fit_paragraph
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from corpora.text.vocabulary import Vocabulary

_LONGEST_PASSAGE = 480  # What a phone's result page shows without becoming a wall of text.
# A printed word that `is_capitalised`, with "Hob" of "Hob's" as its group.
_CAPITALISED = re.compile(r"((?:[A-HJ-ZÀ-ÞŒ]|I(?=\w))(?<!\w.)(?<!\w['’].)[^\W\d_]*)(?:['’][^\W\d_]+)*")
_EMPHASIS = re.compile(r"_(?<!\w_)([^_]{1,80})_(?!\w)")
_DASH = re.compile(r"--(?<!---)(?!-) ?")
_PROSE_ENDING = re.compile(rf"[.!?…:][{QUOTATION_MARKS}'’)]*$")


def cut_passages(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[CutPassage]:
    """Every clean passage of a plain text whose paragraphs are parted by blank lines, in order."""
    cutter = Cutter(
        language,
        _CAPITALISED,
        lambda word: fold(word, language) in vocabulary.ordinary,
        _LONGEST_PASSAGE,
        longest_lead_in=160,
        most_names=4,  # More is a roll-call.
    )
    for is_clean, run in groupby(_clean_sentences(text, language, vocabulary), bool):
        if is_clean:
            yield from cutter.passages(list(run))


def paragraphs(text: str) -> Iterator[str]:
    """Each paragraph of prose on one line, and "" for anything else: a heading, verse, a list, a note."""
    parts = re.split(r"\n\s*\n", with_newlines(unicodedata.normalize("NFC", text)))
    blocks = [lines for part in parts if (lines := [line for line in part.split("\n") if line.strip()])]
    texts = [" ".join(" ".join(lines).split()) for lines in blocks]
    for lines, joined, is_wrapper in zip(blocks, texts, in_gutenberg_wrapper(texts), strict=True):
        # A dash at a line's end would otherwise gain a space.
        paragraph = _DASH.sub("—", _EMPHASIS.sub(r"\1", joined.replace(" -- ", "--")))
        yield paragraph if not is_wrapper and _is_prose(lines, paragraph) else ""


def _clean_sentences(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[str]:
    """With "" wherever something is left out."""
    for paragraph in paragraphs(text):
        if not (paragraph and is_fit_paragraph(paragraph, language)):
            yield ""
            continue
        for sentence in split_sentences(paragraph, language):
            is_short = len(sentence) <= _LONGEST_PASSAGE
            yield sentence if is_short and is_clean_sentence(sentence, language, vocabulary) else ""


def _is_prose(lines: list[str], paragraph: str) -> bool:
    if paragraph.isupper() or paragraph.startswith("[") or not _PROSE_ENDING.search(paragraph[-6:]):
        return False
    is_verse = len(lines) > 1 and all(line.lstrip(f" \t'‘{QUOTATION_MARKS}")[:1].isupper() for line in lines)
    return not (is_verse and (len(lines) > 2 or len(lines[0].strip()) < 55))
