"""The measure by which the starter passages are chosen and dealt. Players are shown their reading age."""

import re

from corpora.text.difficulty import Difficulty
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.vocabulary import Vocabulary

_CLAUSE_END = re.compile(r"[.!?;]+")
_HARDEST_EASY = 7.3
_HARDEST_MEDIUM = 8.6


def reading_effort(printed: str, language: Language, vocabulary: Vocabulary) -> float:
    """Letters a word, plus 1 for each tenth of the words that is uncommon, plus 1 for 20 words a sentence."""
    words = fold(printed, language).split()
    letters_a_word = sum(map(len, words)) / len(words)
    uncommon_share = sum(word not in vocabulary.common for word in words) / len(words)
    words_a_sentence = len(words) / max(len(_CLAUSE_END.findall(printed)), 1)
    return letters_a_word + 10 * uncommon_share + words_a_sentence / 20


def grade(effort: float) -> Difficulty:
    if effort <= _HARDEST_EASY:
        return Difficulty.EASY
    return Difficulty.MEDIUM if effort <= _HARDEST_MEDIUM else Difficulty.HARD
