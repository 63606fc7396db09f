"""Saves the lab's n-grams on a server whose database was given its starter passages by another."""

from guessgame.cli.exits import clean_exits
from guessgame.worker.child_processes import exit_with_parent
from guessgame.worker.priority import give_way

_NICENESS = 15


def main() -> None:
    give_way(_NICENESS)
    exit_with_parent()

    from corpora.starter.ngrams import save_starter_ngrams
    from corpora.starter.selection import starter_training_text

    save_starter_ngrams(starter_training_text())


if __name__ == "__main__":
    with clean_exits():
        main()
