from datetime import timedelta

from corpora.job_queue import job
from games.play.actions.pars import audit_pars
from games.play.actions.ratings import follow_par


@job(every=timedelta(seconds=15))
def rerate() -> None:
    follow_par()


@job(every=timedelta(minutes=30))
def audit() -> None:
    audit_pars()
