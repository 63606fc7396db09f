"""Every token as a player would type it, sorted so that the tokens with a given prefix are one slice."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Self

import numpy as np

from corpora.machines.gpt2.tokenizer import Tokenizer
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, SPACE

SORTED_SYMBOLS = "".join(sorted(ENGLISH.alphabet))


class Table:
    def __init__(self, spellings: dict[int, str]) -> None:
        tokens = sorted(spellings, key=spellings.__getitem__)
        self.tokens = np.array(tokens)
        self.spellings = [spellings[token] for token in tokens]

    def branches(self, prefix: str, first: int, count: int) -> list[int]:
        """Where each of SORTED_SYMBOLS begins among the `count` rows from `first`, which share the prefix.

        Counted from `first`, and closed by `count`. The rows before them spell the prefix exactly.
        """
        starts = (
            bisect_left(self.spellings, prefix + symbol, first, first + count) for symbol in SORTED_SYMBOLS
        )
        return [*(start - first for start in starts), count]


@dataclass(frozen=True)
class Spellings:
    after_letter: Table
    after_space: Table  # Spaces never double, so here " the" is "the" and a comma is nothing.

    @classmethod
    def of(cls, tokenizer: Tokenizer) -> Self:
        texts = {token: piece.decode(errors="replace") for piece, token in tokenizer.merge_ranks.items()}
        folded = {token: fold(text, ENGLISH) for token, text in texts.items() if _could_be_in_a_passage(text)}
        return cls(Table(folded), Table({token: text.lstrip(SPACE) for token, text in folded.items()}))


def _could_be_in_a_passage(text: str) -> bool:
    """Not digits, foreign letters or part of a character."""
    if "\N{REPLACEMENT CHARACTER}" in text:
        return False
    return all(character.isascii() and character.isalpha() for character in text if character.isalnum())
