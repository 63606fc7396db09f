"""How common a word is. The lists in common_words/ are fixed, so every site judges a passage alike."""

import re
from functools import cache
from pathlib import Path

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.vocabulary import PRINTED_WORD

LISTS = Path(__file__).with_name("common_words")
UNLISTED = 1_000_000

_LETTERS = re.compile(r"[^\W\d_]+")
# No list could hold every form in these languages, so words that start with as many letters count as one.
_STEM_LETTERS = {"de": 7, "fr": 6, "es": 5, "ru": 4}


def printed_words(printed: str, language: Language) -> list[str]:
    """English "didn’t" is one word, and French "l’eau" two."""
    return (PRINTED_WORD if language is ENGLISH else _LETTERS).findall(printed)


def stem(word: str, language: Language) -> str:
    return fold(word, language)[: _STEM_LETTERS.get(language.code)]


def rank(word: str, language: Language) -> int:
    """0 for the language's commonest word. Names are not listed, except in German."""
    return _ranks(language.code).get(stem(word, language), UNLISTED)


@cache
def _ranks(code: str) -> dict[str, int]:
    listed = (LISTS / f"{code}.txt").read_text(encoding="utf-8").split()
    return {word: place for place, word in enumerate(listed)}
