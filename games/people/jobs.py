from corpora.job_queue import job
from games.people.actions.clearing import CLEARING_INTERVAL, clear_away_abandoned


@job(every=CLEARING_INTERVAL)
def keep_house() -> None:
    clear_away_abandoned()
