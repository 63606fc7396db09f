from datetime import timedelta

from corpora.job_queue import job
from games.lms.actions.grading import note_completion
from games.lms.actions.launches import forget_expired
from games.lms.actions.sending import start_sending


@job(every=timedelta(seconds=10))
def send_grades() -> None:
    note_completion()
    start_sending()


@job(every=timedelta(minutes=5))
def forget_launches() -> None:
    forget_expired()
