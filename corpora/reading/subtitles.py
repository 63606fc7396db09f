"""Reads subtitles and timed transcripts, whose sentences run on from one cue to the next."""

import html
import re
from collections.abc import Iterator

from corpora.reading.document import Block, Document
from corpora.reading.lines import ends_with_a_stop, with_newlines
from corpora.reading.plays import SHORTEST_PARAGRAPH
from corpora.reading.typography import CAPITAL, LOST, SMALL_LETTER, WORD

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_STAMP = rf"^[ \t]*[\[(]?{_TIME}[\])]?(?:[ \t]+|$|(?<=\]))"
_TIMING = rf"^[ \t]*{_TIME}(?: *--> *|,){_TIME}.*"
# How each format is known, and where it keeps a cue's text.
_FORMATS = [
    (re.compile(signature, re.MULTILINE), re.compile(cue, re.MULTILINE))
    for signature, cue in (
        # SubRip, WebVTT and SubViewer.
        (_TIMING, rf"{_TIMING}((?:\n(?!{_TIMING}|\d+ *\n{_TIMING}).+)*)"),
        (r"\A\s*\[Script Info\]", r"^Dialogue:(?:[^,\n]*,){9}(.*)"),  # SubStation Alpha.
        (r"<tt\b[^>]*ttml", r"<p\b[^<>]*>([^<]*(?:<(?!/?p\b)[^<]*)*)</p>"),
        (r"\A\{\d+\}\{\d+\}", r"^\{\d+\}\{\d+\}(.*)"),  # MicroDVD.
        # A transcript copied from a video's page.
        (rf"(?:{_STAMP}(?:.*\n){{1,4}}?){{5}}", rf"{_STAMP}(.*(?:\n(?!{_STAMP}).*)*)"),
    )
]
_OPENING = 2000
_LINE_BREAK = re.compile(r"\\[Nn]|<br\b[^<>]*>|\|")
_FORMATTING = re.compile(r"<rt>[^<>]*</rt>|<[^<>]*>|\{[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_SPEAKER = re.compile(
    r"(?:(?:[-–—]|>>+) ?)?"
    rf"(?:(?:{CAPITAL}[\w.'’]* ){{0,2}}{CAPITAL}[\w'’]*(?: \d)? ?:(?: (?!{SMALL_LETTER})|$))?"
)
_ELLIPSES = ("...", "…")


def read_subtitles(text: str) -> Document | None:
    """None if the text is not timed."""
    opening = with_newlines(text[:_OPENING])
    cue = next((cue for signature, cue in _FORMATS if signature.search(opening)), None)
    if cue is None:
        return None
    lines = [line for found in cue.findall(with_newlines(text)) for line in _lines(found)]
    return Document([Block(paragraph) for paragraph in _paragraphs(lines)])


def _lines(cue: str) -> list[str]:
    text = html.unescape(_FORMATTING.sub("", _LINE_BREAK.sub("\n", cue.replace("\\h", " "))))
    # A sound's name may be cut in two by the end of its cue.
    text = _SOUND.sub("", text).replace("(", LOST).replace(")", LOST)
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _paragraphs(lines: list[str]) -> Iterator[str]:
    ordinary = {word for line in lines for word in WORD.findall(line) if word.islower() and len(word) > 1}
    paragraph: list[str] = []
    length, previous = 0, ""
    for line in lines:
        speaker = _SPEAKER.match(line)
        words = line[speaker.end() if speaker else 0 :]
        if not words or line == previous:  # Captions that scroll show each line twice.
            continue
        previous = line
        if paragraph and words.startswith(_ELLIPSES) and paragraph[-1].endswith(_ELLIPSES):
            paragraph[-1], words = paragraph[-1].rstrip(".… "), words.lstrip(".… ")
        elif paragraph and _ends(paragraph[-1], length, words != line or _starts_afresh(words, ordinary)):
            yield " ".join(paragraph)
            paragraph, length = [], 0
        paragraph.append(words)
        length += len(words)
    yield " ".join(paragraph)


def _ends(last_line: str, length: int, next_starts_afresh: bool) -> bool:
    """A sign or a line of song has no stop, and must not become the start of the next sentence."""
    if ends_with_a_stop(last_line):
        return length >= SHORTEST_PARAGRAPH and next_starts_afresh
    return next_starts_afresh or last_line.isupper() or last_line.endswith(("♪", "♫", "#"))


def _starts_afresh(words: str, ordinary: set[str]) -> bool:
    first = WORD.search(words)
    return first is not None and first[0].istitle() and first[0].lower() in ordinary
