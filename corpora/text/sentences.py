"""Finds the running prose in a plain text and splits it into sentences."""

import re
import unicodedata
from collections.abc import Iterator

import sentencex

from corpora.text.languages import Language

QUOTATION_MARKS = '"“”„«»'

_LINE_END = re.compile(r"\r*\n|\r")
_BLANK_LINE = re.compile(r"\n\s*\n")
# Project Gutenberg's licence reads as clean prose, so it is cut off at its markers.
_GUTENBERG_HEADER_END = re.compile(r"\*(?: ?START OF TH\w+ PROJECT GUTENBERG|END\*? ?THE SMALL PRINT).*")
_GUTENBERG_FOOTER = re.compile(
    r"\n(?:\*+ ?END|End) (?:OF|of) (?:TH\w+ |th\w+ )?(?:PROJECT GUTENBERG|Project Gutenberg)"
)
_EMPHASIS = re.compile(r"_(?<!\w_)([^_]{1,80})_(?!\w)")
_DASH = re.compile(r"--(?<!---)(?!-) ?")
_PROSE_ENDING = re.compile(rf"[.!?…:][{QUOTATION_MARKS}'’)]*$")
_WITHOUT_QUOTATION_MARKS = str.maketrans(QUOTATION_MARKS, " " * len(QUOTATION_MARKS))
_LONG_SPEECH_CHARACTERS = 250


def paragraphs(text: str) -> Iterator[str | None]:
    """Each paragraph of prose on one line, and None for anything else: a heading, verse, a list, a note."""
    text = _LINE_END.sub("\n", unicodedata.normalize("NFC", text))
    book = _GUTENBERG_FOOTER.split(_GUTENBERG_HEADER_END.split(text, maxsplit=1)[-1], maxsplit=1)[0]
    for block in _BLANK_LINE.split(book):
        if lines := [line for line in block.split("\n") if line.strip()]:
            # A dash at a line's end would otherwise gain a space.
            paragraph = _DASH.sub("—", _EMPHASIS.sub(r"\1", " ".join(block.split()).replace(" -- ", "--")))
            yield paragraph if _is_prose(lines, paragraph) else None


def sentences(paragraph: str, language: Language) -> Iterator[str]:
    for sentence in sentencex.segment(language.code, paragraph):
        if len(sentence) > _LONG_SPEECH_CHARACTERS:
            yield from _sentences_of_a_speech(sentence, language)
        elif sentence.strip():
            yield sentence.strip()


def _sentences_of_a_speech(speech: str, language: Language) -> Iterator[str]:
    """sentencex keeps a quotation whole, however long, so it is shown one without the marks."""
    boundaries = sentencex.get_sentence_boundaries(language.code, speech.translate(_WITHOUT_QUOTATION_MARKS))
    # A real break has a space after the stop and any closing mark, and the opening mark goes forward.
    breaks = {speech.rfind(" ", 0, boundary["start_index"]) + 1 for boundary in boundaries} | {0}
    starts = sorted(breaks)
    for start, end in zip(starts, [*starts[1:], len(speech)], strict=True):
        if sentence := speech[start:end].strip():
            yield sentence


def _is_prose(lines: list[str], paragraph: str) -> bool:
    if paragraph.isupper() or paragraph.startswith("[") or not _PROSE_ENDING.search(paragraph[-6:]):
        return False
    is_verse = len(lines) > 1 and all(line.lstrip(f" \t'‘{QUOTATION_MARKS}")[:1].isupper() for line in lines)
    return not (is_verse and (len(lines) > 2 or len(lines[0].strip()) < 55))
