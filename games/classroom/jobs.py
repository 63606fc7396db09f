from datetime import timedelta

from corpora.job_queue import job
from games.classroom.actions.deletion_dates import delete_classes_that_are_due
from games.classroom.actions.homework_deadline import close_overdue_homework


@job(every=timedelta(seconds=30))
def close_homework() -> None:
    close_overdue_homework()


@job(every=timedelta(hours=1))
def delete_classes() -> None:
    delete_classes_that_are_due()
