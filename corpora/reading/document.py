"""What every reader makes of its format: blocks of text, each either prose or marked with why it is not."""

from dataclasses import dataclass
from enum import StrEnum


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
