from datetime import timedelta

from corpora.job_queue import job
from games.people.actions.clearing import clear_away_abandoned


@job(every=timedelta(hours=1))
def keep_house() -> None:
    clear_away_abandoned()
