"""Gives stored passages their reading age, and checks whether they make sense cold."""

from corpora.models import Corpus
from corpora.text.cold_reading import stands_alone
from corpora.text.languages import LANGUAGES
from corpora.text.merit import merit
from corpora.text.passages import CutPassage
from corpora.text.reading_age import reading_age

_GRADES = ("difficulty", "stands_alone", "merit")
_ROWS_A_WRITE = 100  # A round that is starting waits for one write at most.


def grade_waiting_corpora() -> None:
    """Safe to repeat and to interrupt. A passage that has been played stays as it is."""
    for corpus in Corpus.objects.filter(needs_grading=True).order_by("pk"):
        language, unplayed = LANGUAGES[corpus.language], corpus.passages.filter(is_used=False)
        passages = list(unplayed.order_by("pk"))
        for passage in passages:
            cut = CutPassage(passage.lead_in, passage.text, passage.printed_text)
            passage.difficulty = reading_age(cut.printed, language).value
            passage.stands_alone, passage.merit = stands_alone(cut, language), merit(cut, language)
        for start in range(0, len(passages), _ROWS_A_WRITE):
            unplayed.bulk_update(passages[start : start + _ROWS_A_WRITE], _GRADES)
        Corpus.objects.filter(pk=corpus.pk).update(needs_grading=False)
