from datetime import timedelta

from corpora.imports.queries import LONGEST_TRY, imports_are_waiting
from corpora.job_queue import job
from corpora.next_token.actions import forget_old_questions


@job(as_long_as=imports_are_waiting, time_limit=LONGEST_TRY)
def read_import() -> None:
    from corpora.imports.job import try_next_import  # Here, so that the scheduler never holds the parsers.

    try_next_import()


@job(every=timedelta(minutes=1))
def forget_questions() -> None:
    forget_old_questions()
