"""What every reader makes of its format: blocks of text, each either prose or marked with why it is not."""

import re
from dataclasses import dataclass
from enum import StrEnum

_RELATIONS = frozenset({"after", "before", "below", "under", "following", "no", "non", "not", "with", "has"})


class Reason(StrEnum):
    """Why text was left out, in the words that the teacher reads."""

    LICENCE = "Licence, credits, front and back matter"
    HEADING = "Headings, page numbers and other short lines"
    LAYOUT = "Verse, lists, tables and captions"
    NOTE = "Notes and references"
    SPEAKER = "Speakers’ names"
    DIRECTION = "Stage directions"
    FOREIGN = "Another language or alphabet"
    DIGITS = "Sentences with digits"
    SYMBOLS = "Sentences with symbols, unusual punctuation or damaged letters"
    CAPITALS = "Sentences with words in capitals"
    FRAGMENT = "Unfinished sentences"
    UNFIT = "Words unfit for a classroom, and the sentences round them"
    REPEATED = "Repeated text"
    UNCUT = "Prose too short, too long or too full of new names to make a passage"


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
