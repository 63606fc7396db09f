"""Where sentences start and end."""

import re
from bisect import bisect_left
from itertools import pairwise

import sentencex

from corpora.reading.typography import CAPITAL, CLOSING_MARKS, OPENING_MARKS, QUOTATION_MARKS
from corpora.text.languages import GERMAN, Language

_OPENING = rf"(?:[—–] ?)?(?:« |[{OPENING_MARKS}’]){{0,3}}"
_CLOSING = rf"(?: »(?!\w)|[{CLOSING_MARKS}]){{0,3}}"
_BREAK = re.compile(rf"([.!?…]){_CLOSING}( )(?={_OPENING}(?:{CAPITAL}|\d))")
_START = re.compile(_OPENING + CAPITAL)
_END = re.compile(rf"[.!?…]{_CLOSING}$")
# sentencex knows most abbreviations, but not these, nor initials.
_ABBREVIATION = re.compile(rf"(?:\b(?!I\.|Я\.){CAPITAL}|\b(?:Mr|Mrs|Ms|Dr|St|MM|Mme|Sr|Sra|Messrs|Rev))\.$")
_ORDINAL = re.compile(r"(?<!\d)\d{1,2}\.$")
_LONGEST_PIECE = 4000  # Characters shown to sentencex at once, to keep a book with no line breaks linear.


def split_sentences(paragraph: str, language: Language) -> list[str]:
    """A break needs a stop, a space and a capital; after a full stop, also sentencex's agreement."""
    breaks = [found for found in _BREAK.finditer(paragraph) if not _is_ordinal(found, language)]
    has_full_stop = any(found[1] == "." for found in breaks)
    starts = _starts(paragraph, language) if has_full_stop else []
    return _cut_at(paragraph, [each.start(2) for each in breaks if each[1] != "." or _is_stop(each, starts)])


def starts_a_sentence(text: str) -> bool:
    return bool(_START.match(text))


def ends_a_sentence(text: str) -> bool:
    return bool(_END.search(text[-8:]))


def _starts(text: str, language: Language) -> list[int]:
    """sentencex keeps whole whatever marks enclose, however long, so they are hidden from it."""
    masked = re.sub(f"[{QUOTATION_MARKS}'‘’()—–]", " ", text)
    return [
        offset + boundary["start_index"]
        for offset in range(0, len(masked), _LONGEST_PIECE)
        for boundary in sentencex.get_sentence_boundaries(
            language.code, masked[offset : offset + _LONGEST_PIECE]
        )[1:]
    ]


def _is_ordinal(found: re.Match[str], language: Language) -> bool:
    """As in "im 18. Jahrhundert"."""
    return language is GERMAN and bool(_ORDINAL.search(found.string, max(found.start() - 3, 0), found.end(1)))


def _is_stop(found: re.Match[str], starts: list[int]) -> bool:
    index = bisect_left(starts, found.start())
    is_agreed = index < len(starts) and starts[index] <= found.end() + 4
    return is_agreed and not _ABBREVIATION.search(found.string, max(found.start() - 7, 0), found.end(1))


def _cut_at(text: str, gaps: list[int]) -> list[str]:
    return [text[start + 1 : end] for start, end in pairwise([-1, *gaps, len(text)])]
