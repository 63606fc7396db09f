"""The entry point of the process that runs GPT-2. It gives way to everything else on the computer."""

from guessgame.cli.exits import clean_exits
from guessgame.worker.child_processes import exit_with_parent
from guessgame.worker.priority import give_way

_NICENESS = 10


def main() -> None:
    give_way(_NICENESS)
    exit_with_parent()

    import django

    django.setup()
    from guessgame.worker.model import work

    work()


if __name__ == "__main__":
    with clean_exits():
        main()
