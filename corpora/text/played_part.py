"""Where in a printed text the part that was played lies."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from corpora.text.folding import fold
from corpora.text.languages import Language

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_SENTENCE_END = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.!?…][”’\"»«“)]*(?= |$)")
_LEAST_BEFORE = 20


class Excerpt(NamedTuple):
    before: str
    played: str
    after: str


@lru_cache(maxsize=256)  # A whole room asks the same.
def split_printed(printed_text: str, symbols: int, language: Language) -> tuple[str, str]:
    """The shortest opening that holds so many symbols, and the rest."""
    end = bisect_left(
        range(len(printed_text)), symbols, key=lambda at: len(fold(printed_text[:at], language).lstrip())
    )
    return printed_text[:end], printed_text[end:]


def excerpt(lead_in: str, printed_text: str, symbols: int, language: Language, most: int) -> Excerpt:
    """All that was played, and what fits around it in about `most` characters. The ending comes first."""
    played, rest = split_printed(printed_text, symbols, language)
    room = most - len(played)
    after = rest if len(rest) <= room - min(len(lead_in), _LEAST_BEFORE) else _opening(rest, room)
    return Excerpt(_ending(lead_in, room - len(after)), played, after)


def rest_of_sentence(printed_text: str, symbols: int, language: Language, most: int) -> str:
    """What follows so many symbols, as far as the sentence's end or about `most` characters."""
    played, rest = split_printed(printed_text, symbols, language)
    # The last symbol may be the space that a full stop became.
    stop = _SENTENCE_END.search(printed_text, max(len(played) - 1, 0))
    if stop and stop.end() <= len(played) + most:
        return printed_text[len(played) : stop.end()]
    return rest if len(rest) <= most else _opening(rest, most)


def _opening(text: str, most: int) -> str:
    if (stop := _SENTENCE_END.search(text)) and stop.end() <= most:
        return text[: stop.end()]
    word_end = max(text.rfind(" ", 0, max(most - _LEAST_BEFORE, 0)), text.find(" "))
    return text if word_end < 0 else text[:word_end].rstrip(",;:") + _ELLIPSIS


def _ending(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    cut = len(text) - max(most, 0)
    start = next((each.end() for each in _SENTENCE_END.finditer(text, cut) if each.end() < len(text)), None)
    return text[start:].lstrip() if start else _ELLIPSIS + text[cut:].partition(" ")[2]
