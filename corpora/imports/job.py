"""One try at the oldest import in the queue. The web process never imports this."""

from functools import cache, partial

from corpora.errors import Refusal
from corpora.imports.actions import (
    begin_next_try,
    end_import,
    finish_import,
    forget_abandoned,
    report_progress,
)
from corpora.imports.building import Draft, draft_of_book, draft_of_passage
from corpora.imports.training import StepReporter
from corpora.marks import translatable
from corpora.models import Import
from corpora.reading.book import read_book
from corpora.reading.single import passage_by_hand
from corpora.text.languages import LANGUAGES

MOST_TRIES = 2

_READING_PERCENT, _TRAINING_PERCENT = 30, 65
_GAVE_UP = Refusal(
    "Reading this text stopped twice before it was finished, so nothing was stored. "
    "Try a smaller part of it, or save it as plain text first."
)


def try_next_import() -> None:
    """The caller must be the only one at work on the queue."""
    forget_abandoned()
    queued = begin_next_try()
    if queued is None:
        return
    if queued.tries > MOST_TRIES:
        end_import(queued, _GAVE_UP)
        return
    try:
        draft = _draft_of(queued)
    except Refusal as refusal:
        end_import(queued, refusal, refusal.data.get("held_in"))
    else:
        report_progress(
            queued, translatable("Getting the preview ready"), _READING_PERCENT + _TRAINING_PERCENT
        )
        finish_import(queued, draft.corpus, draft.passages, draft.plays)


def _draft_of(queued: Import) -> Draft:
    language, content = LANGUAGES[queued.language], bytes(queued.content)
    training = _reporter(queued, _READING_PERCENT, _TRAINING_PERCENT)
    if queued.lead_in is not None:
        cut = passage_by_hand(queued.lead_in, content.decode(), language)
        return draft_of_passage(cut, queued.file_name, language, queued.owner_id, training)
    reading = partial(_reporter(queued, 0, _READING_PERCENT), translatable("Finding the passages"))
    book = read_book(content, queued.file_name, language, reading)
    return draft_of_book(book, queued.file_name, language, queued.owner_id, training)


def _reporter(queued: Import, from_percent: int, share_percent: int) -> StepReporter:
    @cache
    def report_once(step: str, percent: int) -> None:
        report_progress(queued, step, percent)

    return lambda step, fraction: report_once(step, from_percent + round(share_percent * fraction))
