"""Finds what is spoken in a play or an interview, without the speakers' names and the stage directions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpora.reading.document import Block, Reason
from corpora.reading.lines import ends_with_a_stop
from corpora.reading.typography import CAPITAL, LOST, OPENING_MARKS, SMALL_LETTER

SHORTEST_PARAGRAPH = 300  # Shorter speeches are run together, or "Yes." would be taken for a heading.

_TITLE = r"(?:(?i:Mrs?|Ms|Dr|St|Mme|Mlle|Sra?|Fr|Prof)|[MD])\."
_IN_CAPITALS = rf"(?:{CAPITAL}(?:['’-]?{CAPITAL})+|[QA](?=:))"
_CAPITALISED = rf"{CAPITAL}{SMALL_LETTER}+(?:-{CAPITAL}?{SMALL_LETTER}+)?"
_EMPHASIS = r"[_*]{0,3}+"
_ASIDE = rf"{_EMPHASIS}(?:\([^()]{{1,400}}\)|\[[^\[\]]{{1,400}}\]){_EMPHASIS}"
_SPEAKER = re.compile(
    rf"""
    \s* {_EMPHASIS}
    (?: (?P<capitals>(?:{_TITLE}[ ])? (?!{_TITLE}) {_IN_CAPITALS} (?:[ ]{_IN_CAPITALS}){{0,3}} (?:[ ]\d\d?)?)
        (?:,[ ][_*]?{SMALL_LETTER}[^.:\n]{{1,60}}(?=[.:]))?  # A French direction.
      | (?P<name>(?:{_TITLE}[ ])? (?!{_TITLE}) {_CAPITALISED} (?:[ ]{_CAPITALISED}){{0,2}} (?:[ ]\d\d?)?)
    )
    (?P<closed>{_EMPHASIS}) (?:[ ]?{_ASIDE})?
    (?P<mark> [ \xa0]?: | \.?{_EMPHASIS}[ ]?(?:[—–]|--) | \. | (?=\t|[ ][ ]) )? {_EMPHASIS}
    (?: (?P<alone>\s*$) | (?:\s+|(?<=[—–-])) (?={_EMPHASIS}(?:{CAPITAL}|[\[…{OPENING_MARKS}]|\.\.)) )
    """,
    re.VERBOSE,
)
_LEAST_SHARE = 0.25  # Of the paragraphs.
_DIRECTION = re.compile(rf"\s*(?:{_ASIDE}\.?\s*$|{_EMPHASIS}(?:Enter|Re-enter|Exit|Exeunt)\b|_[^_]+_\.?\s*$)")
_BETWEEN_SENTENCES = re.compile(
    rf"(?:^|(?<=[.!?…]))(?:\s*{_ASIDE}\.?)+(?=\s*$|\s+{_EMPHASIS}(?!{SMALL_LETTER})\S)"
)
_IN_ITALICS = re.compile(rf" (?=_[\[(]|[\[(]_){_ASIDE}(?!\w)")
_ANY_NAME = re.compile(rf"\s*{CAPITAL}[\w ,’-]{{0,30}}: (?={CAPITAL})")  # Such as "Both of them:".
_PAUSES = ("—", "–", "-", "]", "]_", ")", ")_")


class _Style(NamedTuple):
    """How a speaker's name is set. A play keeps to one way."""

    is_in_capitals: bool
    mark: str


class _Speaker(NamedTuple):
    name: str
    style: _Style
    speech: str


def split_at_speakers(runs: Sequence[list[str]]) -> Iterator[list[str]]:
    """Runs of lines, cut before each speech, and after a name that has a line to itself."""
    speakers = [
        {index: _speaker(line) for index, line in enumerate(run) if not index or _pauses(run[index - 1])}
        for run in runs
    ]
    style = _style_of_play([speaker for in_run in speakers for speaker in in_run.values()])
    if style is None:
        yield from runs
        return
    for run, in_run in zip(runs, speakers, strict=True):
        start = 0
        for index, speaker in in_run.items():
            if speaker and speaker.style == style and index >= start:
                cuts = (index, index) if speaker.speech else (index, index + 1)
                yield from filter(None, (run[start:index], run[slice(*cuts)]))
                start = cuts[1]
        yield from filter(None, [run[start:]])


def is_cast(first_column: Sequence[str]) -> bool:
    """Whether a table of two columns sets out a play."""
    speakers = [_speaker(cell) for cell in first_column if cell.strip()]
    named = [speaker for speaker in speakers if speaker and not speaker.speech]
    return len(named) > 0.7 * len(speakers) and _recur(named)


def spoken(blocks: Iterable[Block]) -> list[Block]:
    """A play's blocks as they would be heard, one speech running on to the next. Others are unchanged."""
    blocks = [block for block in blocks if block.text.strip()]
    speakers = [None if block.left_out is Reason.SPEAKER else _speaker(block.text) for block in blocks]
    marked_up = sum(block.left_out is Reason.SPEAKER for block in blocks)
    style = None if marked_up else _style_of_play(speakers)
    if not (style or marked_up):
        return blocks
    is_play = bool(style) or marked_up >= _LEAST_SHARE * len(blocks)  # Else a novel, with a scene in it.
    heard: list[Block] = []
    is_named = follows_a_speech = False
    for block, speaker in zip(blocks, speakers, strict=True):
        if block.left_out is Reason.SPEAKER:
            is_named = True
        elif speaker and speaker.style == style and not (is_named and not block.left_out):
            is_named = not speaker.speech
            follows_a_speech = _add(heard, Block(speaker.speech, block.left_out), follows_a_speech)
        elif not (is_play or is_named):
            heard.append(block)
            follows_a_speech = False
        elif _DIRECTION.match(block.text):
            heard.append(Block(block.text, Reason.DIRECTION))
            follows_a_speech = False
        elif is_named:
            is_named, follows_a_speech = False, _add(heard, block, follows_a_speech)
        elif style and style.mark == ":" and (name := _ANY_NAME.match(block.text)):
            follows_a_speech = _add(heard, Block(block.text[name.end() :], block.left_out), follows_a_speech)
        else:
            heard.append(Block(_without_directions(block.text), block.left_out))
            follows_a_speech = False
    return heard


def _add(heard: list[Block], speech: Block, follows_a_speech: bool) -> bool:
    """Gives whether the last block is now a speech in prose."""
    text = _without_directions(speech.text)
    if not text:
        return follows_a_speech
    if follows_a_speech and not speech.left_out:
        before = heard[-1].text
        if len(before) < SHORTEST_PARAGRAPH and ends_with_a_stop(before):
            text = f"{heard.pop().text} {text}"
    heard.append(Block(text, speech.left_out))
    return not speech.left_out


def _without_directions(text: str) -> str:
    """Plain brackets within a sentence may hold words that it needs, so that sentence is lost."""
    text = _IN_ITALICS.sub("", _BETWEEN_SENTENCES.sub("", " ".join(text.split())))
    return text.replace("(", LOST).strip()


def _speaker(text: str) -> _Speaker | None:
    found = _SPEAKER.match(text)
    if found is None:
        return None
    mark = found["mark"]
    is_set_off = found["capitals"] or found["closed"] or found["alone"] is not None
    if mark is None and not is_set_off:
        return None
    style = _Style(bool(found["capitals"]), (mark or "").strip()[-1:])
    return _Speaker(found["capitals"] or found["name"], style, text[found.end() :])


def _style_of_play(openings: Sequence[_Speaker | None]) -> _Style | None:
    by_style = defaultdict(list)
    for speaker in filter(None, openings):
        by_style[speaker.style].append(speaker)
    commonest: list[_Speaker] = max(by_style.values(), key=len, default=[])
    return (
        commonest[0].style if len(commonest) >= _LEAST_SHARE * len(openings) and _recur(commonest) else None
    )


def _recur(speakers: Sequence[_Speaker]) -> bool:
    """Speakers come back and headings do not. A name in capitals with a colon is proof enough."""
    if not speakers:
        return False
    names = {speaker.name for speaker in speakers}
    return speakers[0].style == _Style(True, ":") or 3 * len(names) <= 2 * len(speakers)


def _pauses(line: str) -> bool:
    return ends_with_a_stop(line) or line.endswith(_PAUSES) or line.isupper()
