"""How good a passage is to meet cold, so that the best are drawn first."""

import re
from enum import IntEnum

from corpora.text.cold_reading import QUOTATION, names_in, stands_alone, starts_in_mid_story
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from corpora.text.slips import has_a_slip
from corpora.text.unfit_words import is_unfit_unasked
from corpora.text.verdicts import was_found
from corpora.text.word_frequency import UNLISTED, printed_words, rank

BEST = 100
GOOD = 90

_STEP = 10
_BEST_UNREAD = 8  # In steps.
_LONG_PASSAGE = 380
_NARRATOR = re.compile(r"\b(?:I|[Mm]y|me|[Jj]e|[Ii]ch|[Yy]o|[Яя])\b")


class Place(IntEnum):
    """What a passage starts, and the steps of merit which that costs it."""

    TEXT = 0
    PARAGRAPH = 2
    WITHIN = 3


def merit(cut: CutPassage, language: Language, place: Place = Place.WITHIN, is_edited: bool = True) -> int:
    """From 10 to 100 in steps of 10, or 0 for a passage that should not be drawn unasked."""
    if was_found("best", cut):
        return BEST
    if was_found("good", cut):
        return GOOD
    printed = cut.printed
    if was_found("unfit", cut) or not stands_alone(cut, language) or has_a_slip(printed, language):
        return 0
    if is_unfit_unasked(fold(printed, language), language):
        return 0
    rare = {
        word
        for word in printed_words(printed, language)
        if word.islower() and rank(word, language) == UNLISTED
    }
    costs = (
        place,
        2 * starts_in_mid_story(printed, language),
        0 if is_edited else 3,
        max(len(names_in(printed, language)) - 1, 0),
        len(QUOTATION.findall(printed)),
        len(rare) // 2,
        len(printed) > _LONG_PASSAGE,
        bool(_NARRATOR.search(QUOTATION.sub("", printed))),
    )
    return _STEP * max(_BEST_UNREAD - sum(costs), 1)
