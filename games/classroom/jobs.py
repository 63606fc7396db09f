from games.classroom.actions.homework_deadline import close_overdue_homework
from games.shared.schedule import every


@every(seconds=30)
def close_homework() -> None:
    close_overdue_homework()
