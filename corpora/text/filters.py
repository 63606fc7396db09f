"""Decides what is clean enough to play. Doubtful text is dropped, never repaired."""

import re

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.rudeness import is_rude_when_folded
from corpora.text.sentences import QUOTATION_MARKS
from corpora.text.unfit_words import has_unfit_subject, has_unfit_wording
from corpora.text.vocabulary import PRINTED_WORD, Vocabulary, is_capitalised

_NOT_PROSE = re.compile(
    rf"""
      [^\w ,.;:!?¡¿'’‘()—–{QUOTATION_MARKS}-] | [\d_]   # Digits, markup, footnote marks, damaged bytes.
    | -- | —— | \w-[ ] | [ ]-                            # A blanked-out name, or a word broken at a line end.
    | [ ][,.] | [,;:.][,;:] | \.[ ]?\.                   # Stray or doubled stops.
    | [,;:.!?][^\W\d]                                    # A lost space, or initials.
    """,
    re.VERBOSE,
)
# Dialect such as "a-laughing", and a speck on a scanned page read as a stop.
_NOT_STANDARD_ENGLISH = re.compile(r" a-\w+ing\b| (?:the|an?)[,;.]")
_PUBLISHING_WORDS = frozenset({"gutenberg", "etext", "ebook", "transcriber", "copyright", "footnote", "www"})
_SENTENCE_START = re.compile(rf"[{QUOTATION_MARKS}¡¿ ]*(?:[—–] )?(\w)")
_SENTENCE_END = re.compile(rf"[.!?][{QUOTATION_MARKS}'’ ]*$")
# An apostrophe at the edge of a word is dialect ("goin'") or a quotation inside a quotation.
_LOOSE_APOSTROPHE = re.compile(r"(?<!\w)['‘’]|(?<!s)['’](?!\w)")
_APOSTROPHE = re.compile("['’]")
_SPACED_PUNCTUATION = re.compile(r'(?:^| )["“”](?: |$)| [?!;:]')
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
    folded = fold(sentence, language)
    return not (
        _NOT_PROSE.search(sentence)
        or _SPACED_PUNCTUATION.search(sentence)
        or (language == ENGLISH and _NOT_STANDARD_ENGLISH.search(sentence))
        or _LOOSE_APOSTROPHE.search(sentence)
        or not _PUBLISHING_WORDS.isdisjoint(folded.split())
        or has_unfit_wording(folded, language)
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


def _is_name_or_ordinary(word: str, language: Language, vocabulary: Vocabulary) -> bool:
    is_contraction = _APOSTROPHE.split(word)[1:] not in ([], ["s"])
    if language.capitals_mark_names and is_capitalised(word) and not is_contraction:
        return True
    return fold(word, language) in vocabulary.ordinary
