from datetime import timedelta

from corpora.job_queue import job
from games.leagues.actions.closing import close_ended_weeks
from games.leagues.actions.leagues import pass_on_ownerless


@job(every=timedelta(minutes=1))
def close_weeks() -> None:
    close_ended_weeks()
    pass_on_ownerless()
