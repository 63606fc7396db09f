"""Cuts a text into clean passages that do not overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from guessgame.core.text import filters
from guessgame.core.text.folding import fold
from guessgame.core.text.languages import SPACE, Language
from guessgame.core.text.sentences import paragraphs, sentences
from guessgame.core.text.vocabulary import Vocabulary

LEAD_IN_CHARACTERS = 100
TEXT_SYMBOLS = 100
TEXT_WORDS = 12

_LONGEST_LEAD_IN = 160  # It grows past the minimum to take in a name.
_MOST_NAMES = 4  # More is a roll-call.
_LONGEST_PASSAGE = 480  # What a phone's result page shows without becoming a wall of text.


@dataclass(frozen=True)
class CutPassage:
    lead_in: str
    text: str  # Folded, and cut at the first word's end that is long enough.
    printed_text: str  # Runs on to the end of the sentence.

    @property
    def printed(self) -> str:
        return f"{self.lead_in} {self.printed_text}"


def cut_passages(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[CutPassage]:
    """Every clean passage of a plain text whose paragraphs are parted by blank lines, in order."""
    for run in _runs_of_clean_sentences(text, language, vocabulary):
        first = 0
        while first < len(run):
            passage, sentences_used = _passage_at(run, first, language, vocabulary)
            if passage:
                yield passage
            first += sentences_used


def _runs_of_clean_sentences(text: str, language: Language, vocabulary: Vocabulary) -> Iterator[list[str]]:
    run: list[str] = []
    for paragraph in paragraphs(text):
        if paragraph is None or not filters.is_fit_paragraph(paragraph, language):
            yield run
            run = []
            continue
        for sentence in sentences(paragraph, language):
            if len(sentence) <= _LONGEST_PASSAGE and filters.is_clean_sentence(
                sentence, language, vocabulary
            ):
                run.append(sentence)
            else:
                yield run
                run = []
    yield run


def _passage_at(
    run: Sequence[str], first: int, language: Language, vocabulary: Vocabulary
) -> tuple[CutPassage | None, int]:
    """The shortest passage that starts at this sentence, and how many sentences to move on by."""
    for last in range(first, len(run)):
        printed = SPACE.join(run[first : last + 1])
        if len(printed) > _LONGEST_PASSAGE:
            break
        is_long_enough = len(printed) > LEAD_IN_CHARACTERS + TEXT_SYMBOLS
        if (
            is_long_enough
            and filters.is_whole(printed)
            and (passage := _split(printed, language, vocabulary))
        ):
            return passage, last + 1 - first
    return None, 1


def _split(printed: str, language: Language, vocabulary: Vocabulary) -> CutPassage | None:
    names = filters.first_mentions(printed, language, vocabulary)
    gap = printed.find(SPACE, LEAD_IN_CHARACTERS)
    while 0 < gap <= _LONGEST_LEAD_IN and sum(name < gap for name in names) <= _MOST_NAMES:
        lead_in, printed_text = printed[:gap], printed[gap + 1 :]
        to_guess = long_enough_opening(printed_text, language)
        if to_guess is None:
            break
        new_names = [name for name in names if gap < name <= gap + len(to_guess)]
        if not new_names and any(character.isalpha() for character in lead_in.rpartition(SPACE)[2]):
            return CutPassage(lead_in, fold(to_guess, language).strip(), printed_text)
        gap = printed.find(SPACE, max(new_names, default=gap + 1))
    return None


def long_enough_opening(printed_text: str, language: Language) -> str | None:
    padded = printed_text + SPACE
    end = padded.find(SPACE, TEXT_SYMBOLS)
    while end > 0:
        folded = fold(padded[:end], language).strip()
        if len(folded) >= TEXT_SYMBOLS and folded.count(SPACE) + 1 >= TEXT_WORDS:
            return padded[:end]
        end = padded.find(SPACE, end + 1)
    return None
