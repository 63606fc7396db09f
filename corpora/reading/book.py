"""From a file's bytes to a book of clean passages."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from corpora.errors import Refusal
from corpora.reading.cutting import Cutter, book_cutter
from corpora.reading.document import Block, Reason
from corpora.reading.formats import read_document
from corpora.reading.language_check import check_language, is_foreign
from corpora.reading.matter import sift
from corpora.reading.refusal import MAX_FILE_BYTES, MEGABYTE, check_text_size, marked
from corpora.reading.screening import screened_sentences
from corpora.reading.typography import tidy
from corpora.text.difficulty import Difficulty
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from corpora.text.reading_age import reading_age

_LONGEST_SUGGESTION = 200
_PLACEHOLDER = re.compile(r"[IVXLC\d]+\.?|(?i:untitled|unknown|word document|python-docx|.*\.(?:docx?|pdf))")
_SHARE_FOR_READING = 0.3


class BookPassage(NamedTuple):
    cut: CutPassage
    difficulty: Difficulty


@dataclass(frozen=True)
class Book:
    passages: tuple[BookPassage, ...]  # In the book's order; no two overlap or have the same text.
    title: str  # Suggestions, empty where the file has none.
    author: str
    prose: str  # As printed, with a blank line between paragraphs. It includes the passages.
    left_out: dict[str, float]  # The share of the file's text by reason, largest first.


def read_book(
    data: bytes,
    file_name: str,
    language: Language,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Book:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(
            "This file is larger than the limit of {most} MB. Import a part of it.",
            most=MAX_FILE_BYTES // MEGABYTE,
        )
    document = read_document(data, file_name)
    check_text_size(sum(len(block.text) for block in document.blocks))
    blocks = sift(document.blocks)
    if not blocks:
        raise Refusal("This file is empty: there is no text in it.")
    progress(_SHARE_FOR_READING)
    check_language([block.text for block in blocks if not block.left_out], language)
    blocks = without_foreign(blocks, language)
    paragraphs = [block.text for block in blocks if not block.left_out]
    cuts, left_out = _cut(_sentences(blocks, language, progress), book_cutter(paragraphs, language))
    if not cuts:
        raise _no_prose(left_out)
    prose = "\n\n".join(paragraphs)
    passages = tuple(BookPassage(cut, reading_age(cut.printed, language)) for cut in cuts)
    progress(1.0)
    total = sum(len(block.text) + 1 for block in blocks)
    return Book(
        passages,
        _suggestion(document.title),
        _suggestion(document.author),
        prose,
        {reason.value: count / total for reason, count in left_out.most_common() if count},
    )


def without_foreign(blocks: list[Block], language: Language) -> list[Block]:
    return [
        Block(block.text, Reason.FOREIGN)
        if not block.left_out and is_foreign(block.text, language)
        else block
        for block in blocks
    ]


def _suggestion(metadata: str) -> str:
    suggestion = tidy(metadata[: 2 * _LONGEST_SUGGESTION])[:_LONGEST_SUGGESTION]
    return "" if _PLACEHOLDER.fullmatch(suggestion) else suggestion


def _sentences(blocks: list[Block], language: Language, progress: Callable[[float], None]) -> Iterator[Block]:
    step = len(blocks) // 50 + 1
    for index, (block, following) in enumerate(zip(blocks, [*blocks[1:], Block("")], strict=True)):
        yield from [block] if block.left_out else screened_sentences(block.text, following.text, language)
        if index % step == 0:
            progress(_SHARE_FOR_READING + 0.6 * index / len(blocks))


def _cut(sentences: Iterator[Block], cutter: Cutter) -> tuple[list[CutPassage], Counter[Reason]]:
    """The passages, and how many characters each reason left out."""
    cuts: dict[str, CutPassage] = {}
    left_out: Counter[Reason] = Counter()
    for reason, alike in groupby(sentences, lambda sentence: sentence.left_out):
        run = [sentence.text for sentence in alike]
        left_out[reason or Reason.UNCUT] += sum(len(sentence) + 1 for sentence in run)
        for cut in () if reason else cutter.passages(run):
            left_out[Reason.UNCUT] -= len(cut.printed) + 1
            if cuts.setdefault(cut.text, cut) is not cut:
                left_out[Reason.REPEATED] += len(cut.printed) + 1
    return list(cuts.values()), left_out


def _no_prose(left_out: Counter[Reason]) -> Refusal:
    commonest = left_out.most_common(1)[0][0]
    # Translators: The reason is a heading, such as "Unfinished sentences".
    return Refusal(
        "This text has no prose to play. A passage needs some 200 characters of whole sentences in a row, "
        "and most of this was left out under “{reason}”.",
        reason=marked(commonest.value),
    )
