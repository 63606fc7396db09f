"""What a collection of texts says about its own words: which are ordinary, and which are common."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from corpora.text.folding import fold
from corpora.text.languages import Language

PRINTED_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
COMMON_WORDS = 1000

_SHORTEST_STEM = 4


@dataclass(frozen=True)
class Vocabulary:
    ordinary: frozenset[str]  # Folded. Leaves out names, and with several authors also dialect and misprints.
    common: frozenset[str]

    @classmethod
    def of(cls, texts_by_author: Sequence[str], language: Language, authors_needed: int = 1) -> Self:
        """A word is ordinary if enough authors print it, or another form of it, without a capital."""
        authors: Counter[str] = Counter()
        shares: Counter[str] = Counter()
        for text in texts_by_author:
            printed = Counter(PRINTED_WORD.findall(text))
            if language.capitals_mark_names:
                printed = Counter({word: n for word, n in printed.items() if not is_capitalised(word)})
            counts: Counter[str] = Counter()
            for word, count in printed.items():
                counts[fold(word, language)] += count
            authors.update(counts.keys())
            # By the root of each author's share, so that one author's pet words do not pass for common.
            total = counts.total()
            shares.update({word: round(1e4 * (count / total) ** 0.5) for word, count in counts.items()})
        # Very short spellings coincide by chance, so they need more witnesses.
        shared = {
            word
            for word, count in authors.items()
            if count >= (authors_needed if len(word) >= _SHORTEST_STEM else 2 * authors_needed - 1)
        }
        shared_stems = {stem for word in shared for stem in _stems(word, language)}
        return cls(
            ordinary=frozenset(shared | {word for word in authors if _stems(word, language) & shared_stems}),
            common=frozenset(word for word, _ in shares.most_common(COMMON_WORDS)),
        )


def _stems(word: str, language: Language) -> set[str]:
    stems = (word.removesuffix(ending) for ending in language.word_endings if word.endswith(ending))
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def is_capitalised(word: str) -> bool:
    """English "I" and its contractions do not count: they have no other spelling."""
    return word[0].isupper() and word != "I" and not word.startswith(("I'", "I’"))
