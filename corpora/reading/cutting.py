"""How a book that a teacher chose is cut: its passages may be longer, and may quote in single marks."""

import re
from collections.abc import Iterable

from corpora.reading.language_check import common_words
from corpora.reading.screening import ends_a_sentence
from corpora.reading.typography import WORD
from corpora.text.filters import is_whole
from corpora.text.languages import SPACE, Language
from corpora.text.passages import Cutter

LONGEST_PASSAGE = 600

_CAPITALISED = re.compile(r"([A-ZÀ-ÞŒА-ЯЁ](?<!\w.)[^\W\d_]+)")
_OPENING_SINGLE = re.compile(r"[‘'](?<![^ (—\"“].)(?=[\w\"“])")
_CLOSING_SINGLE = re.compile(r"[’'](?<=[,.;:!?—\"”].)(?!\w)")
_SINGLE_AFTER_A_WORD = re.compile(r"[’'](?<=\w.)(?!\w)")
_CLOSES_FIRST = re.compile(r'[^"“”„«»]*(?:[^ (—–"“”„«»]["“”„«»](?!\w)| »(?!\w))')


def book_cutter(paragraphs: Iterable[str], language: Language) -> Cutter:
    tokens = {token for paragraph in paragraphs for token in paragraph.split()}
    ordinary = {word for word in WORD.findall(SPACE.join(tokens)) if word.islower()} | common_words(language)
    return Cutter(
        language,
        _CAPITALISED,
        lambda word: word.lower() in ordinary,
        _is_whole,
        LONGEST_PASSAGE,
        longest_lead_in=280,
    )


def _is_whole(printed: str) -> bool:
    """Whether it ends a sentence and closes every bracket and quotation that it opens."""
    if not (ends_a_sentence(printed) and is_whole(printed)) or _CLOSES_FIRST.match(printed):
        return False
    opened = [mark.start() for mark in _OPENING_SINGLE.finditer(printed)]
    closed = [mark.start() for mark in _CLOSING_SINGLE.finditer(printed)]
    # After a letter, the mark may close a quotation or be an apostrophe.
    may_close = len(closed) + len(_SINGLE_AFTER_A_WORD.findall(printed))
    return len(closed) <= len(opened) <= may_close and (not closed or opened[0] < closed[0])
