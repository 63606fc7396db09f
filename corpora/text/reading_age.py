"""One scale of reading age for every text: how rare a passage's words are, and how long its sentences."""

import re

from corpora.text.difficulty import Difficulty
from corpora.text.languages import Language
from corpora.text.word_frequency import printed_words, rank

_FAMILIAR_WORDS = 2500
# "Goat" is rare in print, but no child minds it. The Russian list is short, so length counts for more there.
_SHORT_WORD = {"en": 5, "de": 7, "fr": 5, "es": 5, "ru": 7}
SENTENCE_END = re.compile(r"[.!?…](?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)\W*(?:$|\s(?=\W*[A-ZÀ-ÞА-ЯЁ]))")
_HARDEST_AT_NINE = 21
_HARDEST_AT_TWELVE = 36


def reading_age(printed: str, language: Language) -> Difficulty:
    load = reading_load(printed, language)
    if load <= _HARDEST_AT_NINE:
        return Difficulty.EASY
    return Difficulty.MEDIUM if load <= _HARDEST_AT_TWELVE else Difficulty.HARD


def reading_load(printed: str, language: Language) -> float:
    """Words a sentence, plus the hard words in every hundred. A word that comes twice is hard only once."""
    words = printed_words(printed, language)
    if not words:
        return 0
    hard = {word for word in words if _is_hard(word, language)}
    sentences = max(len(SENTENCE_END.findall(printed)), 1) + printed.count(";") / 2
    return len(words) / sentences + 100 * len(hard) / len(words)


def _is_hard(word: str, language: Language) -> bool:
    may_be_a_name = language.capitals_mark_names and word[0].isupper()
    is_long = len(word) > _SHORT_WORD[language.code]
    return is_long and not may_be_a_name and rank(word, language) >= _FAMILIAR_WORDS
