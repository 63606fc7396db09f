from datetime import timedelta

from corpora.imports.queries import LONGEST_TRY, imports_are_waiting
from corpora.job_queue import job
from corpora.library.queries import due_entries
from corpora.machines.registry import NGRAMS
from corpora.models import Corpus
from corpora.next_token.actions import forget_old_questions
from corpora.queries import awaiting_ngram, is_ready_for_a_first_round, languages_without_originals


@job(as_long_as=imports_are_waiting, time_limit=LONGEST_TRY)
def read_import() -> None:
    from corpora.imports.job import try_next_import  # Here, so that the scheduler never holds the parsers.

    try_next_import()


@job(as_long_as=lambda: any(awaiting_ngram(each).exists() for each in NGRAMS), time_limit=timedelta(hours=1))
def catch_up_ngrams() -> None:
    from corpora.imports.training import play_new_ngrams

    play_new_ngrams()


@job(as_long_as=lambda: Corpus.objects.filter(needs_grading=True).exists(), time_limit=timedelta(hours=1))
def grade_passages() -> None:
    from corpora.grading import grade_waiting_corpora

    grade_waiting_corpora()


@job(
    as_long_as=lambda: is_ready_for_a_first_round() and bool(languages_without_originals()),
    time_limit=timedelta(hours=1),
)
def load_other_originals() -> None:
    from corpora.originals.load import load_originals

    for language in languages_without_originals():
        load_originals(language)


@job(every=timedelta(minutes=1), as_long_as=lambda: bool(due_entries()), time_limit=timedelta(hours=2))
def fetch_library() -> None:
    from corpora.library.job import fetch_due_entries

    fetch_due_entries()


@job(every=timedelta(minutes=1))
def forget_questions() -> None:
    forget_old_questions()
