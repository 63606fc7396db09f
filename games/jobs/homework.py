from games.actions.homework_deadline import close_overdue_homework
from games.jobs.schedule import every


@every(seconds=30)
def close_homework() -> None:
    close_overdue_homework()
