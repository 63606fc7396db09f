"""Rewrites a language's list of common words, by which reading age is judged.

    python -m scripts.count_words LANGUAGE SOURCE...

A source is a file that can be imported, or a folder of them. The lists were counted in the game's
originals and:

    en  the Pratham and African stories, the news at two levels, Oz, The Railway Children, Alice
    de  a third of the Klexikon, the African stories, Die Verwandlung
    fr  the African stories, Arsène Lupin, Trois contes
    es  the African stories, Marianela
    ru  Каштанка
"""

import sys
import textwrap
from collections import Counter
from pathlib import Path

from corpora.reading.document import Reason
from corpora.reading.formats import read_document
from corpora.reading.matter import sift
from corpora.text.languages import LANGUAGES, Language
from corpora.text.vocabulary import is_capitalised
from corpora.text.word_frequency import LISTS, printed_words, stem

LONGEST_LIST = 8000


def count(source: Path, language: Language) -> Counter[str]:
    files = [source] if source.is_file() else sorted(source.iterdir())
    return Counter(
        stem(word, language)
        for file in files
        for block in sift(read_document(file.read_bytes(), file.name).blocks)
        if block.left_out is not Reason.LICENCE
        for word in printed_words(block.text, language)
        if not (language.capitals_mark_names and is_capitalised(word))
    )


def commonest(sources: list[Counter[str]]) -> list[str]:
    """By the root of each source's share, so that one book's pet words do not pass for common."""
    shares: dict[str, float] = {}
    for source in sources:
        total = source.total()
        for word, times in source.items():
            shares[word] = shares.get(word, 0) + (times / total) ** 0.5
    seen = sum(sources, Counter[str]())
    repeated = (word for word in shares if word.isalpha() and seen[word] > 1)
    return sorted(repeated, key=lambda word: (-shares[word], word))[:LONGEST_LIST]


if __name__ == "__main__":
    language = LANGUAGES[sys.argv[1]]
    words = commonest([count(Path(source), language) for source in sys.argv[2:]])
    (LISTS / f"{language.code}.txt").write_text(textwrap.fill(" ".join(words), 110) + "\n", encoding="utf-8")
