from games.people.actions.clearing import clear_away_abandoned
from games.shared.schedule import every


@every(minutes=60)
def keep_house() -> None:
    clear_away_abandoned()
