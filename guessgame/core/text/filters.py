"""Decides what is clean enough to play. Doubtful text is dropped, never repaired."""

import re

from guessgame.core.text.folding import fold
from guessgame.core.text.languages import Language
from guessgame.core.text.rudeness import is_rude_when_folded
from guessgame.core.text.sentences import QUOTATION_MARKS
from guessgame.core.text.unfit_words import has_unfit_subject, has_unfit_wording
from guessgame.core.text.vocabulary import PRINTED_WORD, Vocabulary, is_capitalised

_MOST_NAMES = 3

_NOT_PROSE = re.compile(
    rf"""
      [^\w ,.;:!?¡¿'’‘()—–{QUOTATION_MARKS}-] | [\d_]   # Digits, markup, footnote marks, damaged bytes.
    | \b(?:gutenberg|e-?text|e-?book|transcriber|copyright|footnote|www|https?)\b
    | -- | —— | \w-[ ] | [ ]-                            # A blanked-out name, or a word broken at a line end.
    | [ ][,.] | [,;:.][,;:] | \.[ ]?\.                   # Stray or doubled stops.
    | [,;:.!?][^\W\d]                                    # A lost space, or initials.
    | \b(\w+)[ ]\1\b                                     # A doubled word.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_START = re.compile(rf"[{QUOTATION_MARKS}¡¿—–' ‘]*(\w)")
_SENTENCE_END = re.compile(rf"[.!?][{QUOTATION_MARKS}'’ ]*$")
# An apostrophe at the edge of a word is dialect ("goin'") or a quotation inside a quotation.
_LOOSE_APOSTROPHE = re.compile(r"(?<!\w)['‘’]|(?<!s)['’](?!\w)")
_WORD_INSIDE_A_SENTENCE = re.compile(
    r"(?:(?<=[\w,;] )|(?<=\b(?:Mr|Dr|St)\. )|(?<=Mrs\. )|(?<=\w[-—]))[^\W\d_]+"
)
_QUOTATION_MARK = re.compile(f"[{QUOTATION_MARKS}]")


def is_fit_paragraph(paragraph: str, language: Language) -> bool:
    """A slur or a killing colours the sentences round it, even those with no bad word of their own."""
    folded = fold(paragraph, language)
    return not (is_rude_when_folded(folded, language) or has_unfit_subject(folded, language))


def is_clean_sentence(sentence: str, language: Language, vocabulary: Vocabulary) -> bool:
    start = _SENTENCE_START.match(sentence)
    if not (start and start[1].isupper() and _SENTENCE_END.search(sentence)):
        return False
    for word in PRINTED_WORD.findall(sentence):
        if len(word) > 1 and word[1:] != word[1:].lower():  # A heading, shouting or a misprint.
            return False
        if word not in vocabulary.ordinary and not _is_name_or_ordinary(word, language, vocabulary):
            return False
    return not (
        _NOT_PROSE.search(sentence)
        or _LOOSE_APOSTROPHE.search(sentence)
        or has_unfit_wording(fold(sentence, language), language)
    )


def is_whole(printed: str) -> bool:
    """Whether every bracket and quotation that the text opens, it closes."""
    if printed.count("(") != printed.count(")"):
        return False
    marks = [mark.start() for mark in _QUOTATION_MARK.finditer(printed)]
    follows_a_word = [index > 0 and printed[index - 1] not in " (—" for index in marks]
    opens_then_closes = all(
        not closes if count % 2 == 0 else closes or printed[index] == "»" or printed[index - 1] == "—"
        for count, (index, closes) in enumerate(zip(marks, follows_a_word, strict=True))
    )
    return len(marks) % 2 == 0 and opens_then_closes


def has_fair_names(lead_in: str, to_guess: str, language: Language, vocabulary: Vocabulary) -> bool:
    """Whether the printed text to guess names only what the lead-in has, and that is no roll-call."""
    if not language.capitals_mark_names:
        return True
    shown = _names(lead_in, language, vocabulary)
    return len(shown) <= _MOST_NAMES and _names(f"{lead_in} {to_guess}", language, vocabulary) <= shown


def _names(printed: str, language: Language, vocabulary: Vocabulary) -> set[str]:
    inside = set(_WORD_INSIDE_A_SENTENCE.findall(printed))
    stems = {
        re.split("['’]", word)[0]: word for word in PRINTED_WORD.findall(printed) if is_capitalised(word)
    }
    return {
        stem
        for stem, word in stems.items()
        if stem in inside or fold(word, language) not in vocabulary.ordinary
    }


def _is_name_or_ordinary(word: str, language: Language, vocabulary: Vocabulary) -> bool:
    if language.capitals_mark_names and is_capitalised(word):
        return True
    return fold(word, language) in vocabulary.ordinary
