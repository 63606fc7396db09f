"""Reads plain text: wrapped or a paragraph to a line, with or without blank lines."""

import re

from corpora.reading.document import Block, Document, Reason
from corpora.reading.line_numbers import without_line_numbers
from corpora.reading.lines import ends_with_a_stop, reflow
from corpora.reading.plays import split_at_speakers
from corpora.reading.typography import BROKEN_WORD, LOST

_LINE_END = re.compile(r"\r*\n|[\r\f\x85\u2028\u2029]")
# Text copied from a PDF can have a form feed for "fi".
_FORM_FEED_IN_A_LINE = re.compile(r"\f(?<=[^\r\n]\f)(?=[a-z])")
_COLUMNS = re.compile(r" {4}|\t|\|")
_HEADER_CHARACTERS = 3000
_OLD_GUTENBERG_TITLE = re.compile(r"Project Gutenberg(?:'s| E-?(?:text|book) of) ([^*\n]+)", re.IGNORECASE)


def read_plain(text: str) -> Document:
    text = _FORM_FEED_IN_A_LINE.sub(LOST, text.replace("\ufeff", "").replace(BROKEN_WORD, LOST))
    numbered = [line.rstrip() for line in _LINE_END.split(text)]
    lines = [line for line in without_line_numbers(numbered) if line is not None]
    if _is_double_spaced(lines):
        lines = "\n".join(lines).replace("\n\n", "\n").split("\n")
    runs = [run.split("\n") for run in re.split(r"\n\n+", "\n".join(lines).strip("\n")) if run]
    header = "\n".join(lines[:60])[:_HEADER_CHARACTERS]
    old_title = _OLD_GUTENBERG_TITLE.search(header)
    title = labelled("Title", header) or (old_title[1].partition(", by ")[0] if old_title else "")
    blocks = [block for run in split_at_speakers(runs) for block in _blocks(run)]
    return Document(blocks, title, labelled("Author", header))


def labelled(label: str, header: str) -> str:
    """The value in a line such as "Title: Emma"."""
    match = re.search(rf"(?im)^[# ]*{label}: +(.+)", header)
    return match[1].strip().strip('"') if match else ""


def _blocks(lines: list[str]) -> list[Block]:
    if len(lines) > 1 and 2 * sum(bool(_COLUMNS.search(line.lstrip())) for line in lines) > len(lines):
        return [Block(" ".join(lines), Reason.LAYOUT)]
    return list(reflow(lines))


def _is_double_spaced(lines: list[str]) -> bool:
    """Whether blank lines fall in the middle of sentences as a rule."""
    cut_short = sum(
        bool(line) and not gap and after.lstrip()[:1].islower() and not ends_with_a_stop(line)
        for line, gap, after in zip(lines, lines[1:], lines[2:], strict=False)
    )
    return cut_short > 0.3 * sum(map(bool, lines))
