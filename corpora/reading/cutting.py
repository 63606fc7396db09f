"""Cuts runs of clean sentences into passages, moving the cut until no new name is left to guess."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from corpora.reading.language_check import COMMON_WORDS
from corpora.reading.sentences import ends_a_sentence
from corpora.reading.typography import QUOTATION_MARKS, WORD
from corpora.text.folding import fold
from corpora.text.languages import SPACE, Language
from corpora.text.passages import TEXT_SYMBOLS, TEXT_WORDS, CutPassage

LEAD_IN_CHARACTERS = 100
LONGEST_PASSAGE = 600

_INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,;] )|(?<=\b(?:Mr|Dr|St)\. )|(?<=Mrs\. )|(?<=\w[-'’])")
_CLINGS_TO_THE_WORD_BEFORE = re.compile(r"[?!:;]|» ")  # Though French sets a space between.
_QUOTATION_MARK = re.compile(f"[{QUOTATION_MARKS}]")
_CAPITALISED = re.compile(r"([A-ZÀ-ÞŒА-ЯЁ](?<!\w.)[^\W\d_]+)")
_OPENING_SINGLE = re.compile(r"[‘'](?<![^ (—\"“].)(?=[\w\"“])")
_CLOSING_SINGLE = re.compile(r"[’'](?<=[,.;:!?—\"”].)(?!\w)")
_SINGLE_AFTER_A_WORD = re.compile(r"[’'](?<=\w.)(?!\w)")
_CLOSES_FIRST = re.compile(r'[^"“”„«»]*(?:[^ (—–"“”„«»]["“”„«»](?!\w)| »(?!\w))')


@dataclass(frozen=True)
class Cutter:
    language: Language
    capitalised: re.Pattern[str]  # Finds what may be a name. Group 1 is the name without any ending.
    is_ordinary: Callable[[str], bool]  # Whether what it found is also printed without a capital.
    longest_passage: int
    longest_lead_in: int  # It grows past the minimum to take in a name.
    most_names: float = inf

    def passages(self, run: Sequence[str]) -> Iterator[CutPassage]:
        """In order, and never overlapping."""
        first = 0
        while first < len(run):
            passage, sentences_used = self.passage_at(run, first)
            if passage:
                yield passage
            first += sentences_used

    def passage_at(self, run: Sequence[str], first: int) -> tuple[CutPassage | None, int]:
        """The shortest passage that starts at this sentence, and how many sentences to move on by."""
        for last in range(first, len(run)):
            printed = SPACE.join(run[first : last + 1])
            if len(printed) > self.longest_passage:
                break
            is_long_enough = len(printed) > LEAD_IN_CHARACTERS + TEXT_SYMBOLS
            if is_long_enough and _is_whole(printed) and (passage := self._split(printed)):
                return passage, last + 1 - first
        return None, 1

    def _split(self, printed: str) -> CutPassage | None:
        names = self._first_mentions(printed)
        gap = printed.find(SPACE, LEAD_IN_CHARACTERS)
        while 0 < gap <= self.longest_lead_in and sum(name < gap for name in names) <= self.most_names:
            lead_in, printed_text = printed[:gap], printed[gap + 1 :]
            to_guess = long_enough_opening(printed_text, self.language)
            if to_guess is None:
                break
            new_names = [name for name in names if gap < name <= gap + len(to_guess)]
            follows_a_word = any(map(str.isalpha, lead_in.rpartition(SPACE)[2]))
            if follows_a_word and not (new_names or _CLINGS_TO_THE_WORD_BEFORE.match(printed_text)):
                return CutPassage(lead_in, fold(to_guess, self.language).strip(), printed_text)
            gap = printed.find(SPACE, max(new_names, default=gap + 1))
        return None

    def _first_mentions(self, printed: str) -> list[int]:
        """A name has a capital in mid-sentence, or is a word that is never printed without one."""
        if not self.language.capitals_mark_names:
            return []
        first_seen: dict[str, int] = {}
        names = set()
        for word in self.capitalised.finditer(printed):
            first_seen.setdefault(word[1], word.start())
            if _INSIDE_A_SENTENCE.match(printed, word.start()) or not self.is_ordinary(word[0]):
                names.add(word[1])
        return [first_seen[name] for name in names]


def long_enough_opening(printed_text: str, language: Language) -> str | None:
    padded = printed_text + SPACE
    end = padded.find(SPACE, TEXT_SYMBOLS)
    while end > 0:
        folded = fold(padded[:end], language).strip()
        if len(folded) >= TEXT_SYMBOLS and folded.count(SPACE) + 1 >= TEXT_WORDS:
            return padded[:end]
        end = padded.find(SPACE, end + 1)
    return None


def book_cutter(paragraphs: Iterable[str], language: Language) -> Cutter:
    tokens = {token for paragraph in paragraphs for token in paragraph.split()}
    ordinary = {*filter(str.islower, WORD.findall(SPACE.join(tokens))), *COMMON_WORDS[language.name]}
    return Cutter(
        language, _CAPITALISED, lambda word: word.lower() in ordinary, LONGEST_PASSAGE, longest_lead_in=280
    )


def _is_whole(printed: str) -> bool:
    """Whether it ends a sentence and closes every bracket and quotation that it opens."""
    if not ends_a_sentence(printed) or printed.count("(") != printed.count(")"):
        return False
    return _double_marks_pair_up(printed) and _single_marks_pair_up(printed)


def _double_marks_pair_up(printed: str) -> bool:
    marks = [mark.start() for mark in _QUOTATION_MARK.finditer(printed)]
    return (
        len(marks) % 2 == 0
        and not _CLOSES_FIRST.match(printed)
        and all(at == 0 or printed[at - 1] in " (—" for at in marks[::2])
        and all(printed[at - 1] not in " (" or printed[at] == "»" for at in marks[1::2])
    )


def _single_marks_pair_up(printed: str) -> bool:
    opened = [mark.start() for mark in _OPENING_SINGLE.finditer(printed)]
    closed = [mark.start() for mark in _CLOSING_SINGLE.finditer(printed)]
    # After a letter, the mark may close a quotation or be an apostrophe.
    may_close = len(closed) + len(_SINGLE_AFTER_A_WORD.findall(printed))
    return len(closed) <= len(opened) <= may_close and (not closed or opened[0] < closed[0])
