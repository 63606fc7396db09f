"""Rebuilds paragraphs from lines, for the formats that do not mark them: plain text and PDF."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from corpora.reading.document import Block, Reason
from corpora.reading.typography import BROKEN_WORD, CLOSING_MARKS, LOOSE_INITIAL, OPENING_MARKS

_WIDEST_WRAP = 135
_FULL_LINE = 0.75  # Of the column's width.
_WIDEST_VERSE = 58
_STOP = re.compile(rf"[.!?…:][{CLOSING_MARKS}_* ]*$")
_LIST_ITEM = re.compile(r"[•◦▪●] ?|\d{1,2}[.)] ")


def with_newlines(text: str) -> str:
    return re.sub(r"\r*\n|\r", "\n", text.lstrip("\ufeff"))


def ends_with_a_stop(text: str) -> bool:
    return bool(_STOP.search(text[-8:]))


def is_verse(lines: Sequence[str]) -> bool:
    """Short lines that start with a capital even in the middle of a sentence."""
    run_on = [after for line, after in pairwise(lines) if not (ends_with_a_stop(line) or line.isupper())]
    capitals = sum(line.lstrip(f" \t_{OPENING_MARKS}")[:1].isupper() for line in run_on)
    is_narrow = max(len(line.strip()) for line in lines) <= _WIDEST_VERSE
    return capitals >= (1 if is_narrow else 3) and capitals > 0.7 * len(run_on)


def reflow(lines: Sequence[str]) -> Iterator[Block]:
    """The paragraphs in a run of lines that has no blank one."""
    lengths = sorted(len(line.strip()) for line in lines)
    width = lengths[len(lengths) * 9 // 10]
    if width <= _WIDEST_WRAP and len(lines) < 60 and is_verse(lines):
        yield Block(" ".join(lines), Reason.LAYOUT)
        return
    is_mid_verse = False
    for paragraph in _paragraphs(lines, width):
        text = _joined(paragraph)
        is_short = max(len(line) for line in paragraph) < min(_FULL_LINE * width, _WIDEST_VERSE)
        # The last line of a stanza looks like a sentence, but the line before gives it away.
        yield Block(text, Reason.LAYOUT if is_short and (is_mid_verse or len(paragraph) > 1) else None)
        is_mid_verse = is_short and not ends_with_a_stop(text)


def _paragraphs(lines: Sequence[str], width: int) -> Iterator[list[str]]:
    paragraph = [lines[0].strip()]
    for line, after in pairwise(lines):
        if not _runs_on(line, after, width):
            yield paragraph
            paragraph = []
        paragraph.append(after.strip())
    yield paragraph


def _runs_on(line: str, after: str, width: int) -> bool:
    text, following = line.strip(), after.strip()
    has_stop = ends_with_a_stop(text)
    if following[0].islower() and not has_stop:
        return True
    if width > _WIDEST_WRAP or text.isupper():
        return False
    if has_stop and (
        _indent(after) > _indent(line) or _LIST_ITEM.match(following) or LOOSE_INITIAL.match(following)
    ):
        return False
    return len(text) + len(following.partition(" ")[0]) >= _FULL_LINE * width


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joined(lines: list[str]) -> str:
    text = re.sub(r"[-\xad]\n(?<=[^\W\d_].\n)", BROKEN_WORD, "\n".join(lines))
    # A dash set close to its words stays close when a line ends at it.
    return re.sub(r"\n(?:(?<=[^\s-]--\n)|(?<=[^\s-][—–]\n))", "", text).replace("\n", " ")
