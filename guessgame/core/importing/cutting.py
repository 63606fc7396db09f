"""Cuts runs of clean sentences into passages, moving the cut until no new name is left to guess."""

import re
from collections.abc import Iterable, Iterator, Sequence

from guessgame.core.importing.language_check import common_words
from guessgame.core.importing.screening import ends_a_sentence
from guessgame.core.importing.typography import WORD
from guessgame.core.text.filters import is_whole
from guessgame.core.text.folding import fold
from guessgame.core.text.languages import SPACE, Language
from guessgame.core.text.passages import LEAD_IN_CHARACTERS, TEXT_SYMBOLS, CutPassage, long_enough_opening

LONGEST_LEAD_IN = 280
LONGEST_PASSAGE = 600

_CAPITALISED = re.compile(r"[A-ZÀ-ÞŒА-ЯЁ](?<!\w.)[^\W\d_]+")
_INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,;] )|(?<=\b(?:Mr|Dr|St)\. )|(?<=Mrs\. )|(?<=\w[-'’])")
_OPENING_SINGLE = re.compile(r"[‘'](?<![^ (—\"“].)(?=[\w\"“])")
_CLOSING_SINGLE = re.compile(r"[’'](?<=[,.;:!?—\"”].)(?!\w)")
_SINGLE_AFTER_A_WORD = re.compile(r"[’'](?<=\w.)(?!\w)")
_CLOSES_FIRST = re.compile(r'[^"“”„«»]*(?:[^ (—–"“”„«»]["“”„«»](?!\w)| »(?!\w))')


class Cutter:
    def __init__(self, paragraphs: Iterable[str], language: Language) -> None:
        self._language = language
        tokens = {token for paragraph in paragraphs for token in paragraph.split()}
        self._ordinary = {word for word in WORD.findall(SPACE.join(tokens)) if word.islower()}
        self._ordinary |= common_words(language)

    def passages(self, run: Sequence[str]) -> Iterator[CutPassage]:
        first = 0
        while first < len(run):
            passage, sentences_used = self._passage_at(run, first)
            if passage:
                yield passage
            first += sentences_used

    def _passage_at(self, run: Sequence[str], first: int) -> tuple[CutPassage | None, int]:
        printed = ""
        for last in range(first, len(run)):
            printed = f"{printed} {run[last]}" if printed else run[last]
            if len(printed) > LONGEST_PASSAGE:
                break
            is_long_enough = len(printed) > LEAD_IN_CHARACTERS + TEXT_SYMBOLS
            if is_long_enough and _is_whole(printed) and (passage := self._split(printed)):
                return passage, last + 1 - first
        return None, 1

    def _split(self, printed: str) -> CutPassage | None:
        names = self._first_mentions(printed)
        gap = printed.find(SPACE, LEAD_IN_CHARACTERS)
        while 0 < gap <= LONGEST_LEAD_IN:
            lead_in, printed_text = printed[:gap], printed[gap + 1 :]
            to_guess = long_enough_opening(printed_text, self._language)
            if to_guess is None:
                break
            new_names = [name for name in names if gap < name <= gap + len(to_guess)]
            is_between_words = WORD.search(lead_in.rpartition(SPACE)[2]) and not re.match(
                r"[?!:;]|» ", printed_text
            )
            if is_between_words and not new_names:
                return CutPassage(lead_in, fold(to_guess, self._language).strip(), printed_text)
            gap = printed.find(SPACE, max(new_names, default=gap + 1))
        return None

    def _first_mentions(self, printed: str) -> list[int]:
        """A name has a capital in mid-sentence, or is a word that the book never prints without one."""
        if not self._language.capitals_mark_names:
            return []
        first_seen: dict[str, int] = {}
        names = set()
        for word in _CAPITALISED.finditer(printed):
            first_seen.setdefault(word[0], word.start())
            if word[0].lower() not in self._ordinary or _INSIDE_A_SENTENCE.match(printed, word.start()):
                names.add(word[0])
        return [first_seen[name] for name in names]


def _is_whole(printed: str) -> bool:
    """Whether it ends a sentence and closes every bracket and quotation that it opens."""
    if not (ends_a_sentence(printed) and is_whole(printed)) or _CLOSES_FIRST.match(printed):
        return False
    opened = [mark.start() for mark in _OPENING_SINGLE.finditer(printed)]
    closed = [mark.start() for mark in _CLOSING_SINGLE.finditer(printed)]
    # After a letter, the mark may close a quotation or be an apostrophe.
    may_close = len(closed) + len(_SINGLE_AFTER_A_WORD.findall(printed))
    return len(closed) <= len(opened) <= may_close and (not closed or opened[0] < closed[0])
