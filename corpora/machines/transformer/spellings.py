"""Every token as a player would type it, sorted so that the tokens with a given prefix are one slice."""

import codecs
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

import numpy as np

from corpora.machines.transformer.tokenizer import Tokenizer
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, SPACE, Language

_LIGATURES = "æœ"
_TWO_BYTE_CHARACTERS = range(0x80, 0x800)


class Table:
    def __init__(self, spellings: dict[int, str], symbols: str) -> None:
        tokens = sorted(spellings, key=spellings.__getitem__)
        self.symbols = symbols
        self.tokens = np.array(tokens)
        self.spellings = [spellings[token] for token in tokens]

    def branches(self, prefix: str, first: int, count: int) -> list[int]:
        """Where each symbol begins among the `count` rows from `first`, which share the prefix.

        Counted from `first`, and closed by `count`. The rows before them spell the prefix exactly.
        """
        starts = (
            bisect_left(self.spellings, prefix + symbol, first, first + count) for symbol in self.symbols
        )
        return [*(start - first for start in starts), count]


class Spellings:
    """A letter of two bytes may be split between tokens. It is spelled by the one that completes it."""

    def __init__(self, tokenizer: Tokenizer, language: Language) -> None:
        self.tokenizer = tokenizer
        self.language = language
        self.sorted_symbols = "".join(sorted(language.alphabet))
        self._half_letters: dict[int, bytes] = {}  # The first byte of a letter, for tokens that end in one.
        self._tables: dict[tuple[bytes, bool], Table] = {}
        letters = [chr(code) for code in _TWO_BYTE_CHARACTERS if _is_written_in(language, chr(code))]
        halves = {b"", *(letter.encode()[:1] for letter in letters)}
        for half in halves:
            folded = dict(self._spell_after(half, halves))
            self._tables[half, False] = Table(folded, self.sorted_symbols)
            # Spaces never double, so after one " the" is "the" and a comma is nothing.
            stripped = {token: text.lstrip(SPACE) for token, text in folded.items()}
            self._tables[half, True] = Table(stripped, self.sorted_symbols)
        self.halving_tokens = np.array(list(self._half_letters), np.intp)

    def half_letter(self, token: int) -> bytes:
        """What it leaves for the next token to complete, which is mostly nothing."""
        return self._half_letters.get(token, b"")

    def following(self, token: int, after_space: bool) -> Table:
        return self._tables[self.half_letter(token), after_space]

    def _spell_after(self, half: bytes, halves: set[bytes]) -> Iterator[tuple[int, str]]:
        """Not digits, foreign letters or part of any other character."""
        for piece, token in self.tokenizer.merge_ranks.items():
            if bool(half) != (0x80 <= piece[0] < 0xC0):  # These bytes, and no others, continue a character.
                continue
            decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
            text, (left_over, _) = decoder.decode(half + piece), decoder.getstate()
            if left_over not in halves or "\N{REPLACEMENT CHARACTER}" in text:
                continue
            if all(_is_written_in(self.language, character) for character in text if character.isalnum()):
                if left_over:
                    self._half_letters[token] = left_over
                yield token, fold(text, self.language)


@cache
def _is_written_in(language: Language, character: str) -> bool:
    """A letter of the alphabet or, outside English, one that has an accent or joins two of them."""
    if language is ENGLISH:
        return character.isascii() and character.isalpha()
    small = character.lower()
    if small in _LIGATURES:
        return not fold(small, language).isspace()
    return character.isalpha() and unicodedata.normalize("NFD", small)[0] in language.alphabet
