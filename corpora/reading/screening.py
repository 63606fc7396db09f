"""Says which sentences cannot be played, and why.

A teacher chose this book, so its old words, dialect and quarrels stay. The starter's filters add to these.
"""

import re
from functools import cache

from corpora.reading.document import Block, Reason
from corpora.reading.language_check import is_foreign
from corpora.reading.sentences import ends_a_sentence, split_sentences, starts_a_sentence
from corpora.reading.typography import CAPITAL, CLOSING_MARKS, OPENING_MARKS
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.rudeness import is_rude_when_folded, without_elisions
from corpora.text.unfit_words import is_unfit_in_a_chosen_book

_ACCENTED = "àáâäæçèéêëìíîïñòóôöùúûüÿœß"
_INTRODUCES_SPEECH = re.compile(r"\w ?:$")
_SPEECH = re.compile(r"[—–\"“„«»‘']")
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
_INNER_CAPITAL = re.compile(rf"{CAPITAL}(?<=\w.)(?<!\bMc.)(?<!\bMac.)")
_NEIGHBOURS_SPOILED = 2


def screened_sentences(paragraph: str, following: str, language: Language) -> list[Block]:
    """`following` is the next paragraph, which can finish one that ends in "and said:"."""
    sentences = split_sentences(paragraph, language)
    reasons = [fault_in(sentence, language) for sentence in sentences]
    for index, sentence in enumerate(sentences):
        leads_on = _INTRODUCES_SPEECH.search(sentence[-3:]) and _SPEECH.match(following)
        if not (reasons[index] or (starts_a_sentence(sentence) and (leads_on or ends_a_sentence(sentence)))):
            reasons[index] = Reason.FRAGMENT
    if _is_unfit(paragraph, language):
        for index, sentence in enumerate(sentences):
            if _is_unfit(sentence, language):
                near = slice(max(index - _NEIGHBOURS_SPOILED, 0), index + _NEIGHBOURS_SPOILED + 1)
                reasons[near] = [Reason.UNFIT] * len(reasons[near])
    return [Block(sentence, reason) for sentence, reason in zip(sentences, reasons, strict=True)]


def unplayable_character(text: str, language: Language) -> str | None:
    found = _unplayable(language.alphabet).search(text)
    return found[0] if found else None


def _is_unfit(text: str, language: Language) -> bool:
    folded = fold(without_elisions(text), language)
    return is_rude_when_folded(folded, language) or is_unfit_in_a_chosen_book(folded, language)


def fault_in(sentence: str, language: Language) -> Reason | None:
    """What is wrong with how it is printed, whatever it says."""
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
