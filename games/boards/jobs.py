from games.play.actions.ratings import audit_pars, follow_par
from games.shared.schedule import every


@every(seconds=15)
def rerate() -> None:
    follow_par()


@every(minutes=30)
def audit() -> None:
    audit_pars()
