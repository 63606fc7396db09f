"""Reduces any text to a language's alphabet. Passages, guesses and tokens all go through here."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

from corpora.text.languages import SPACE, Language

# With the accents that people type when they cannot find the apostrophe.
_APOSTROPHES = "'`\N{ACUTE ACCENT}\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}\u02bc"
_SPACE_RUN = re.compile("  +")
_CHARACTERS_REMEMBERED = 4096


def fold(text: str, language: Language) -> str:
    """Lower-case, drop apostrophes and invisibles, respell foreign letters, and make the rest single spaces.

    The ends are not stripped, since a space is a guess like any other.
    """
    composed = unicodedata.normalize("NFC", text.lower())
    return _SPACE_RUN.sub(SPACE, composed.translate(_table(language.alphabet)))


class _FoldingTable(dict[int, str | None]):
    """A table for str.translate that fills as it is used, up to a limit, since players choose the input."""

    def __init__(self, alphabet: str) -> None:
        self._alphabet = alphabet

    def __missing__(self, code_point: int) -> str | None:
        # Unlike "", None keeps str.translate on its fast path for ASCII.
        folded = _fold_character(chr(code_point), self._alphabet) or None
        if len(self) < _CHARACTERS_REMEMBERED:
            self[code_point] = folded
        return folded


_table = cache(_FoldingTable)


def _fold_character(character: str, alphabet: str) -> str:
    if character in alphabet:
        return character
    category = unicodedata.category(character)
    if character in _APOSTROPHES or category == "Cf" or category.startswith("M"):
        return ""
    if not category.startswith("L"):
        return SPACE
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented in alphabet:  # Keeps a stressed Cyrillic vowel Cyrillic.
        return unaccented
    spelling = anyascii(character).lower().replace("'", "").replace("`", "")
    return "".join(letter if letter in alphabet else SPACE for letter in spelling)
