"""Marks what surrounds and interrupts a book's prose: licences, credits, headings, lists and notes."""

import re
from collections.abc import Iterator

from corpora.reading.document import Block, Reason
from corpora.reading.drop_capitals import with_initials_joined
from corpora.reading.lines import ends_with_a_stop
from corpora.reading.plays import spoken
from corpora.reading.typography import BROKEN_WORD, WORD, tidy, with_words_mended

# Project Gutenberg's licence reads as clean prose, so it is cut off at its markers.
_BOOK_START = re.compile(r"\* ?START OF TH\w+ PROJECT GUTENBERG|\*END\W{0,3}THE SMALL PRINT", re.IGNORECASE)
_WRAPPER_START = re.compile(
    r"(?:\* ?|^)END OF (?:TH\w+ )?PROJECT GUTENBERG|START\W{1,4}(?:FULL LICENSE|THE SMALL PRINT)",
    re.IGNORECASE,
)
_CREDIT_OPENING = re.compile(
    r"(?:produced|prepared|transcribed|scanned|digiti[sz]ed|translated|illustrated|printed) (?:by|from|in)"
    r"|copyright|first published"
)
# Each starts with plain letters and is sought alone, which is several times quicker than one pattern.
_CREDITS = [
    re.compile(credit)
    for credit in (
        *(r"gutenberg(?:[-.™]|'s e| e-?(?:book|text)|(?<=project gutenberg))", r"proofread(?:ing team|ers)"),
        *(r"text\b(?:(?<=\betext)|(?<=\be-text))", r"book(?:(?<=\bthis ebook)|(?<=\bthis e-book))"),
        *("transcriber", "zur transkription", "note du transcripteur", "del transcriptor"),
        *("all rights reserved", "creative commons", r"isbn\b(?<!\wisbn)", r"©(?<!\w©)", "standard ebooks"),
        *("no part of this (?:book|publication)", "is in the public domain", "permission is hereby granted"),
        *("typographical errors", "printer'?s? errors", "original spelling", "alle rechte vorbehalten"),
        *("tous droits réservés", "derechos reservados", "reservados todos", "все права защищены"),
        r"электронн\w+ библиотек",
    )
]
_MATTER_HEADING = re.compile(
    r"\W*(?:(?:foot|end)notes?|notes|references|sources|bibliography|index|acknowledge?ments|colophon|imprint"
    r"|(?:un)?copyright|licen[cs]e|about the author|errata|transcriber\W?s?\W? (?:notes?|corrections)"
    r"|anmerkungen(?: zur transkription)?|fußnoten|impressum|bibliographie|notes? du transcripteur"
    r"|notas(?: del transcriptor)?|bibliografía|примечания|комментарии)\W*",
    re.IGNORECASE,
)
_LONGEST_MATTER = 15  # Blocks. With no heading to end it, a note at the front must not swallow the book.
_CHAPTER = re.compile(
    r"\W*(?:(?:\w+ )?(?i:chapter|kapitel|chapitre|cap[ií]tulo|глава)\b|[IVXLC]+\.(?: |$)"
    r"|(?i:part|book|teil|buch|partie|livre|parte|libro|часть) [IVXLC\d]+\b)"
)
_LONGEST_HEADING = 80
_NOTE = re.compile(r"[\[{†‡¹²³]|\*\w")
_LIST_ITEM = re.compile(r"[•◦▪●·*+>|]|\(?(?:\d{1,3}|[a-z])[.)] ")


def sift(blocks: list[Block]) -> list[Block]:
    """The same blocks, tidied, with a reason on each that is not the book's own prose."""
    blocks = with_initials_joined(spoken(blocks))
    texts = [tidy(block.text) for block in blocks]
    if any(BROKEN_WORD in text for text in texts):
        texts = with_words_mended(texts)
    sifted = []
    matter_left = 0
    # Tidying would take the markers' asterisks for emphasis.
    in_wrapper = in_gutenberg_wrapper([" ".join(block.text.split()) for block in blocks])
    for block, text, is_wrapper in zip(blocks, texts, in_wrapper, strict=True):
        reason = Reason.LICENCE if is_wrapper else block.left_out or _reason(text)
        if len(text) < _LONGEST_HEADING and _MATTER_HEADING.fullmatch(text):
            reason, matter_left = Reason.HEADING, _LONGEST_MATTER
        elif reason is Reason.HEADING:
            matter_left = 0
        elif matter_left:
            reason, matter_left = reason or Reason.NOTE, matter_left - 1
        if text:
            sifted.append(Block(text, reason))
    return sifted


def in_gutenberg_wrapper(texts: list[str]) -> Iterator[bool]:
    """Several books may be pasted one after another, each in its own wrapper."""
    starts = ["*" in text and bool(_BOOK_START.search(text)) for text in texts]
    ends = [
        ("GUTENBERG" in (upper := text.upper()) or "START" in upper) and bool(_WRAPPER_START.search(text))
        for text in texts
    ]
    # Small print can also come last, and then its end starts nothing.
    is_outside = any(starts) and sum(map(len, texts[starts.index(True) + 1 :])) > 200
    for is_start, is_end in zip(starts, ends, strict=True):
        yield is_outside or is_start or is_end
        is_outside = not is_start and (is_outside or is_end)


def _reason(text: str) -> Reason | None:
    if len(text) < 1500 and _is_credit(text.lower()):
        return Reason.LICENCE
    if _NOTE.match(text):
        return Reason.NOTE
    if text.isupper() or (len(text) <= _LONGEST_HEADING and _is_heading(text)):
        return Reason.HEADING
    return Reason.LAYOUT if _LIST_ITEM.match(text) else None


def _is_credit(text: str) -> bool:
    return bool(_CREDIT_OPENING.match(text)) or any(credit.search(text) for credit in _CREDITS)


def _is_heading(text: str) -> bool:
    long_words = [word for word in WORD.findall(text) if len(word) > 3]
    is_title = text[:1].isalpha() and text.endswith(".") and all(word.istitle() for word in long_words)
    is_title = is_title and (len(long_words) > 1 or text.istitle())
    return not ends_with_a_stop(text) or bool(_CHAPTER.match(text)) or is_title
