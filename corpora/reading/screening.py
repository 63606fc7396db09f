"""Splits a paragraph into sentences and says which cannot be played, and why.

Gentler than the starter filters: a teacher chose this book, so its old words, dialect and quarrels stay.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import sentencex

from corpora.reading.document import Block, Reason
from corpora.reading.language_check import is_foreign
from corpora.reading.typography import CLOSING_MARKS, OPENING_MARKS
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.rudeness import is_rude_when_folded, without_elisions
from corpora.text.unfit_words import is_unfit_in_a_chosen_book

_ACCENTED = "àáâäæçèéêëìíîïñòóôöùúûüÿœß"
_CAPITAL = f"[A-ZА-ЯЁ{_ACCENTED[:-1].upper()}]"
_OPENING = rf"(?:[—–] ?)?(?:« |[{OPENING_MARKS}’]){{0,3}}"
_CLOSING = rf"(?: »(?!\w)|[{CLOSING_MARKS}]){{0,3}}"
_BREAK = re.compile(rf"([.!?…]){_CLOSING}( )(?={_OPENING}(?:{_CAPITAL}|\d))")
_START = re.compile(_OPENING + _CAPITAL)
_END = re.compile(rf"[.!?…]{_CLOSING}$")
_INTRODUCES_SPEECH = re.compile(r"\w ?:$")
_SPEECH = re.compile(r"[—–\"“„«»‘']")
_MARKS = re.compile('["“”„«»‘’()—–]')
# sentencex knows most abbreviations, but not these, nor initials.
_ABBREVIATION = re.compile(rf"(?:\b(?!I\.|Я\.){_CAPITAL}|\b(?:Mr|Mrs|Ms|Dr|St|MM|Mme|Sr|Sra|Messrs|Rev))\.$")
_DIGIT = re.compile(r"[\d¹²³¼½¾]")
# Each choice starts at a mark and looks behind, which is several times quicker than starting at a letter.
_STRAY_PUNCTUATION = re.compile(
    r"""
    [-—,.;:!?)] (?:
        (?<=--|——|[ ]-) | (?<=\w-)[ ](?!und\b|oder\b|and\b|or\b)   # A blanked-out name, or a broken word.
      | (?<=[ ],|[,;:][,;:]|\(\)) | (?<=[ ]\.)(?!\.\.)             # Stray or doubled stops.
      | (?:(?<=[,;:!?])|(?<=[^.]\.))[^\W\d]                        # A lost space, or an address.
    )
    """,
    re.VERBOSE,
)
_SPACED_LETTERS = re.compile(r" \w \w \w \w \w\b")
_INNER_CAPITAL = re.compile(rf"{_CAPITAL}(?<=\w.)(?<!\bMc.)(?<!\bMac.)")
_NEIGHBOURS_SPOILED = 2
_LONGEST_PIECE = 4000  # Characters shown to sentencex at once, to keep a book with no line breaks linear.


def screened_sentences(paragraph: str, following: str, language: Language) -> list[Block]:
    """`following` is the next paragraph, which can finish one that ends in "and said:"."""
    sentences = list(split_sentences(paragraph, language))
    reasons = [_fault(sentence, language) for sentence in sentences]
    for index, sentence in enumerate(sentences):
        leads_on = _INTRODUCES_SPEECH.search(sentence[-3:]) and _SPEECH.match(following)
        if not (reasons[index] or (_START.match(sentence) and (leads_on or ends_a_sentence(sentence)))):
            reasons[index] = Reason.FRAGMENT
    if _is_unfit(paragraph, language):
        for index, sentence in enumerate(sentences):
            if _is_unfit(sentence, language):
                near = slice(max(index - _NEIGHBOURS_SPOILED, 0), index + _NEIGHBOURS_SPOILED + 1)
                reasons[near] = [Reason.UNFIT] * len(reasons[near])
    return [Block(sentence, reason) for sentence, reason in zip(sentences, reasons, strict=True)]


def split_sentences(paragraph: str, language: Language) -> Iterator[str]:
    """A break needs a stop, a space and a capital; after a full stop, also sentencex's agreement."""
    breaks = list(_BREAK.finditer(paragraph))
    boundaries = _boundaries(paragraph, language) if any(found[1] == "." for found in breaks) else []
    gaps = [found.start(2) for found in breaks if found[1] != "." or _is_full_stop(found, boundaries)]
    for start, end in pairwise([-1, *gaps, len(paragraph)]):
        yield paragraph[start + 1 : end]


def ends_a_sentence(text: str) -> bool:
    return bool(_END.search(text[-8:]))


def unplayable_character(text: str, language: Language) -> str | None:
    found = _unplayable(language.alphabet).search(text)
    return found[0] if found else None


def _is_unfit(text: str, language: Language) -> bool:
    folded = fold(without_elisions(text), language)
    return is_rude_when_folded(folded, language) or is_unfit_in_a_chosen_book(folded, language)


def _boundaries(paragraph: str, language: Language) -> list[int]:
    # sentencex keeps a quotation whole, however long, so it is shown none of the marks.
    masked = _MARKS.sub(" ", paragraph).replace("'", " ")
    return [
        offset + boundary["start_index"]
        for offset in range(0, len(masked), _LONGEST_PIECE)
        for boundary in sentencex.get_sentence_boundaries(
            language.code, masked[offset : offset + _LONGEST_PIECE]
        )[1:]
    ]


def _is_full_stop(found: re.Match[str], boundaries: list[int]) -> bool:
    index = bisect_left(boundaries, found.start())
    is_agreed = index < len(boundaries) and boundaries[index] <= found.end() + 4
    return is_agreed and not _ABBREVIATION.search(found.string, max(found.start() - 7, 0), found.end(1))


def _fault(sentence: str, language: Language) -> Reason | None:
    if character := unplayable_character(sentence, language):
        if _DIGIT.search(sentence):
            return Reason.DIGITS
        return Reason.FOREIGN if character.isalpha() and character not in "ÃÐÑ" else Reason.SYMBOLS
    if _INNER_CAPITAL.search(sentence):
        return Reason.CAPITALS
    if _STRAY_PUNCTUATION.search(sentence) or _SPACED_LETTERS.search(sentence):
        return Reason.SYMBOLS
    return Reason.FOREIGN if is_foreign(sentence, language) else None


@cache
def _unplayable(alphabet: str) -> re.Pattern[str]:
    letters = alphabet + (_ACCENTED if "a" in alphabet else "")
    return re.compile(f"[^{letters}{letters.upper()}{OPENING_MARKS}{CLOSING_MARKS},.;:!?…—–-]")
