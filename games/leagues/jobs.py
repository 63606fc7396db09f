from datetime import timedelta

from corpora.job_queue import job
from games.leagues.actions.closing import close_ended_weeks


@job(every=timedelta(minutes=1))
def close_weeks() -> None:
    close_ended_weeks()
