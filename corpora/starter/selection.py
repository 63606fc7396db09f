"""Chooses the starter passages, deals them into pools, and holds them out of the machines' training text.

Nothing here needs Django, and nothing is left to chance: every installation gets the same result.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice

from corpora.starter.books import Book, read_books
from corpora.starter.cutting import cut_passages
from corpora.starter.effort import grade, reading_effort
from corpora.text.difficulty import Difficulty
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.overlap import ReservedPhrases
from corpora.text.passages import CutPassage
from corpora.text.verdicts import was_found
from corpora.text.vocabulary import Vocabulary

PASSAGES_WANTED = 3000

_HARD_WANTED = 240
# Dealt in turn within each difficulty, so that every pool has the same mix.
_POOL_ROTA = ("ranked", "open", "daily", "ranked", "open", "daily", "ranked", "open")
# Dialect, misprints and foreign words are seldom spelled alike by two authors.
_AUTHORS_A_WORD_NEEDS = 2


@dataclass(frozen=True)
class StarterPassage:
    book: Book
    cut: CutPassage
    difficulty: Difficulty
    pool: str


@dataclass(frozen=True)
class StarterSelection:
    passages: tuple[StarterPassage, ...]  # Shuffled, so that a row's id says nothing of its neighbours.
    training_stretches: tuple[str, ...]  # Unbroken runs of folded text that share no phrase with a passage.

    @property
    def training_text(self) -> str:
        return " ".join(self.training_stretches)


@dataclass(frozen=True)
class _Candidate:
    book: Book
    cut: CutPassage
    effort: float

    @property
    def difficulty(self) -> Difficulty:
        """Easy is what a newcomer is served, so it is kept for stories."""
        return max(
            grade(self.effort), Difficulty.EASY if self.book.collection.is_story else Difficulty.MEDIUM
        )


def select_starter_texts(progress: Callable[[float], None] = lambda fraction: None) -> StarterSelection:
    books = read_books()
    vocabulary = _vocabulary(books)
    candidates: list[_Candidate] = []
    for done, book in enumerate(books, start=1):
        candidates.extend(_candidates(book, vocabulary))
        progress(done / len(books))
    reserved = ReservedPhrases()
    chosen = _choose(candidates, reserved)
    stretches = (stretch for book in books for stretch in reserved.remove_from(fold(book.text, ENGLISH)))
    return StarterSelection(_deal(chosen), tuple(stretches))


def starter_training_text() -> str:
    """The folded text that every built-in machine learns from. It is not filtered for rude words."""
    return select_starter_texts().training_text


def _vocabulary(books: list[Book]) -> Vocabulary:
    texts_by_author: dict[str, str] = defaultdict(str)
    for book in books:
        texts_by_author[book.author] += book.text + "\n"
    return Vocabulary.of(list(texts_by_author.values()), ENGLISH, _AUTHORS_A_WORD_NEEDS)


def _candidates(book: Book, vocabulary: Vocabulary) -> list[_Candidate]:
    cuts = cut_passages(book.text, ENGLISH, vocabulary) if book.gives_passages else ()
    return [
        _Candidate(book, cut, reading_effort(cut.printed, ENGLISH, vocabulary))
        for cut in cuts
        if not any(name in cut.printed for name in book.names_to_avoid)
    ]


def _choose(candidates: list[_Candidate], reserved: ReservedPhrases) -> list[_Candidate]:
    """All the easy stories, a few hard passages, then medium ones, always the most readable first."""
    chosen: list[_Candidate] = []
    by_effort = sorted(candidates, key=lambda candidate: candidate.effort)
    for difficulty in (Difficulty.EASY, Difficulty.HARD, Difficulty.MEDIUM):
        wanted = len(chosen) + _HARD_WANTED if difficulty is Difficulty.HARD else PASSAGES_WANTED
        graded = (candidate for candidate in by_effort if candidate.difficulty is difficulty)
        fresh = (candidate for candidate in graded if reserved.reserve(fold(candidate.cut.printed, ENGLISH)))
        chosen.extend(islice(fresh, wanted - len(chosen)))
    return chosen


def _deal(chosen: list[_Candidate]) -> tuple[StarterPassage, ...]:
    """The best are few, so they go first, and every pool gets some."""
    in_order = sorted(
        chosen, key=lambda each: (not was_found("best", each.cut), each.difficulty, _lot(each.cut, "pool"))
    )
    dealt = [
        StarterPassage(candidate.book, candidate.cut, candidate.difficulty, pool)
        for candidate, pool in zip(in_order, cycle(_POOL_ROTA))
    ]
    return tuple(sorted(dealt, key=lambda passage: _lot(passage.cut, "order")))


def _lot(cut: CutPassage, purpose: str) -> bytes:
    """A shuffle that is the same on every version of Python."""
    return hashlib.sha256(f"{purpose} {cut.printed}".encode()).digest()
