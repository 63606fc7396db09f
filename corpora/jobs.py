from datetime import timedelta

from corpora.imports.queries import LONGEST_TRY, imports_are_waiting
from corpora.job_queue import job
from corpora.machines.registry import NGRAMS
from corpora.next_token.actions import forget_old_questions
from corpora.queries import awaiting_ngram


@job(as_long_as=imports_are_waiting, time_limit=LONGEST_TRY)
def read_import() -> None:
    from corpora.imports.job import try_next_import  # Here, so that the scheduler never holds the parsers.

    try_next_import()


@job(as_long_as=lambda: any(awaiting_ngram(each).exists() for each in NGRAMS), time_limit=timedelta(hours=1))
def catch_up_ngrams() -> None:
    from corpora.imports.training import play_new_ngrams

    play_new_ngrams()


@job(every=timedelta(minutes=1))
def forget_questions() -> None:
    forget_old_questions()
