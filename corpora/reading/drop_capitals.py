"""Joins a drop capital to the rest of its word, from which a picture, a frame or a space has parted it."""

import re
from collections.abc import Iterator
from functools import partial

from corpora.reading.document import Block
from corpora.reading.typography import (
    CAPITAL,
    LOOSE_INITIAL,
    LOST,
    ONE_LETTER_WORDS,
    OPENING_MARKS,
    SMALL_LETTER,
    words_of,
)

DROPPED = "\ufdd0"  # Follows a letter that was set apart. Unicode keeps this code for a program's own use.

_SPACE = "\ufdd1"  # Holds the two parts together, so that neither is counted among the book's words.
_ALONE = re.compile(rf"\s*[{OPENING_MARKS}]?{CAPITAL}{DROPPED}?\s*")
_BEFORE_A_SPACE = re.compile(rf"\A(\s*[{OPENING_MARKS}]?{CAPITAL}){DROPPED}?\s+(?={SMALL_LETTER})")
_PARTS = re.compile(rf"(\w){DROPPED}({_SPACE}?)(\w*)")


def with_initials_joined(blocks: list[Block]) -> list[Block]:
    blocks = list(_with_lone_initials_moved(blocks))
    openings = (block.text[:20] for block in blocks if not block.left_out)
    if not (any(map(LOOSE_INITIAL.match, openings)) or any(DROPPED in block.text for block in blocks)):
        return blocks
    texts = [_BEFORE_A_SPACE.sub(rf"\1{DROPPED}{_SPACE}", block.text) for block in blocks]
    join = partial(_joined, words_of(texts, unless_holding=DROPPED))
    return [
        Block(_PARTS.sub(join, text), block.left_out) if DROPPED in text else block
        for text, block in zip(texts, blocks, strict=True)
    ]


def _with_lone_initials_moved(blocks: list[Block]) -> Iterator[Block]:
    initial = ""
    for block, following in zip(blocks, [*blocks[1:], Block("")], strict=False):
        if len(block.text) < 20 and _ALONE.fullmatch(block.text) and following.text.lstrip()[:1].islower():
            initial = block.text.strip().rstrip(DROPPED) + DROPPED
        else:
            yield Block(initial + block.text, block.left_out) if initial else block
            initial = ""


def _joined(known: set[str], parts: re.Match[str]) -> str:
    """Tells "A fter" from "A boat" by the book's other words. Where they cannot, the sentence is lost."""
    letter, is_spaced, rest = parts[1], bool(parts[2]), parts[3]
    makes_a_word, rest_is_a_word = (letter + rest).lower() in known, rest.lower() in known
    together, apart = letter + rest, f"{letter} {rest}"
    if not rest:
        return letter
    if letter not in ONE_LETTER_WORDS:
        if makes_a_word or not is_spaced:
            return together
        return apart if rest_is_a_word else letter + LOST + rest
    if makes_a_word != rest_is_a_word:
        return together if makes_a_word else apart
    return apart if is_spaced else letter + LOST + rest
