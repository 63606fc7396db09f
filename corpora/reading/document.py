"""What every reader makes of its format: blocks of text, each either prose or marked with why it is not."""

import re
from dataclasses import dataclass
from enum import StrEnum

from corpora.marks import translatable

_RELATIONS = frozenset({"after", "before", "below", "under", "following", "no", "non", "not", "with", "has"})


class Reason(StrEnum):
    """Why text was left out, in the words that the teacher reads."""

    LICENCE = translatable("Licence, credits, front and back matter")
    HEADING = translatable("Headings, page numbers and other short lines")
    LAYOUT = translatable("Verse, lists, tables and captions")
    NOTE = translatable("Notes and references")
    SPEAKER = translatable("Speakers’ names")
    DIRECTION = translatable("Stage directions")
    FOREIGN = translatable("Another language or alphabet")
    DIGITS = translatable("Sentences with digits")
    SYMBOLS = translatable("Sentences with symbols, unusual punctuation or damaged letters")
    CAPITALS = translatable("Sentences with words in capitals")
    FRAGMENT = translatable("Unfinished sentences")
    UNFIT = translatable("Words unfit for a classroom, and the sentences round them")
    REPEATED = translatable("Repeated text")
    UNCUT = translatable("Prose too short, too long or too full of new names to make a passage")


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    left_out: Reason | None = None


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    title: str = ""
    author: str = ""


def role_words(name: str) -> list[str]:
    """What a class's or a style's name says of its text. A "first-para-after-heading" is not a heading."""
    words = re.findall("[a-z]+", name.lower())
    return words[: next((index for index, word in enumerate(words) if word in _RELATIONS), len(words))]
