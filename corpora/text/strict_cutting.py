"""Cuts a book that no teacher has vouched for, by the strict rules of the starter passages."""

import re
from collections.abc import Iterator

from corpora.text import filters
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.passages import CutPassage, Cutter
from corpora.text.sentences import paragraphs, sentences
from corpora.text.vocabulary import Vocabulary

_LONGEST_PASSAGE = 480  # What a phone's result page shows without becoming a wall of text.
# A printed word that `is_capitalised`, with "Hob" of "Hob's" as its group.
_CAPITALISED = re.compile(r"((?:[A-HJ-ZÀ-ÞŒ]|I(?=\w))(?<!\w.)(?<!\w['’].)[^\W\d_]*)(?:['’][^\W\d_]+)*")


def cut_passages(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[CutPassage]:
    """Every clean passage of a plain text whose paragraphs are parted by blank lines, in order."""
    cutter = Cutter(
        language,
        _CAPITALISED,
        lambda word: fold(word, language) in vocabulary.ordinary,
        filters.is_whole,
        _LONGEST_PASSAGE,
        longest_lead_in=160,
        most_names=4,  # More is a roll-call.
    )
    for run in _runs_of_clean_sentences(text, language, vocabulary):
        yield from cutter.passages(run)


def _runs_of_clean_sentences(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[list[str]]:
    run: list[str] = []
    for paragraph in paragraphs(text):
        if paragraph is None or not filters.is_fit_paragraph(paragraph, language):
            yield run
            run = []
            continue
        for sentence in sentences(paragraph, language):
            is_short = len(sentence) <= _LONGEST_PASSAGE
            if is_short and filters.is_clean_sentence(sentence, language, vocabulary):
                run.append(sentence)
            else:
                yield run
                run = []
    yield run
