"""What the starter's sentences must pass beyond an import's checks, since no teacher has vouched for them."""

import re

from corpora.reading.screening import fault_in
from corpora.reading.sentences import ends_a_sentence
from corpora.reading.typography import QUOTATION_MARKS
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.rudeness import is_rude_when_folded
from corpora.text.unfit_words import has_unfit_subject, has_unfit_wording
from corpora.text.vocabulary import PRINTED_WORD, Vocabulary, is_capitalised

# Dialect such as "a-laughing", and a speck on a scanned page read as a stop.
_NOT_STANDARD_ENGLISH = re.compile(r" a-\w+ing\b| (?:the|an?)[,;.]")
_PUBLISHING_WORDS = frozenset({"gutenberg", "etext", "ebook", "transcriber", "copyright", "footnote", "www"})
_SENTENCE_START = re.compile(rf"[{QUOTATION_MARKS}¡¿ ]*(?:[—–] )?(\w)")
_UNUSUAL_PUNCTUATION = re.compile(
    r"""
      … | \.[ ]?\.
    | (?<!\w)['‘’] | (?<!s)['’](?!\w)         # Dialect ("goin'"), or a quotation inside a quotation.
    | (?:^|[ ])["“”](?:[ ]|$) | [ ][?!;:]     # Set apart by spaces.
    """,
    re.VERBOSE,
)
_APOSTROPHE = re.compile("['’]")


def is_fit_paragraph(paragraph: str, language: Language) -> bool:
    """A slur or a killing colours the sentences round it, even those with no bad word of their own."""
    folded = fold(paragraph, language)
    return not (is_rude_when_folded(folded, language) or has_unfit_subject(folded, language))


def is_clean_sentence(sentence: str, language: Language, vocabulary: Vocabulary) -> bool:
    start = _SENTENCE_START.match(sentence)
    if not (start and start[1].isupper() and ends_a_sentence(sentence)):
        return False
    for word in PRINTED_WORD.findall(sentence):
        if len(word) > 1 and word[1:] != word[1:].lower():  # A heading, shouting or a misprint.
            return False
        if word not in vocabulary.ordinary and not _is_name_or_ordinary(word, language, vocabulary):
            return False
    folded = fold(sentence, language)
    return not (
        fault_in(sentence, language)
        or _UNUSUAL_PUNCTUATION.search(sentence)
        or (language == ENGLISH and _NOT_STANDARD_ENGLISH.search(sentence))
        or not _PUBLISHING_WORDS.isdisjoint(folded.split())
        or has_unfit_wording(folded, language)
    )


def _is_name_or_ordinary(word: str, language: Language, vocabulary: Vocabulary) -> bool:
    is_contraction = _APOSTROPHE.split(word)[1:] not in ([], ["s"])
    if language.capitals_mark_names and is_capitalised(word) and not is_contraction:
        return True
    return fold(word, language) in vocabulary.ordinary
