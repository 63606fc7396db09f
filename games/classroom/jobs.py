from datetime import timedelta

from corpora.job_queue import job
from games.classroom.actions.homework_deadline import close_overdue_homework


@job(every=timedelta(seconds=30))
def close_homework() -> None:
    close_overdue_homework()
