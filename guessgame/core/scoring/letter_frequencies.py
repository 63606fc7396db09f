"""How often each symbol occurs in 100,000, in alphabet order. Frozen: scores depend on these."""

from functools import cache

from guessgame.core.text.languages import Language

_COUNTS = {
    # Counted in the starter books.
    "en": """
        6418 1218 2082 3395 10368 1998 1551 5152 5602 131 487 3228 2096 5708 6335 1461 82 4801 5197 7600
        2335 820 1776 133 1508 40 18479
    """,
}


@cache
def letter_frequencies(language: Language) -> dict[str, int]:
    return dict(zip(language.alphabet, map(int, _COUNTS[language.code].split()), strict=True))
