"""Waits for imports, and gives each try a process of its own.

It loads neither Django nor a parser, so it costs next to nothing while idle, and whatever a file does to the
process that reads it, the queue goes on.
"""

import os
import time

import psycopg

from corpora.errors import UserError
from guessgame.cli.exits import clean_exits
from guessgame.database.url import connect
from guessgame.worker.back_off import growing_pauses
from guessgame.worker.child_processes import child_process, exit_with_parent

_LONGEST_PAUSE_SECONDS = 60


def main() -> None:
    exit_with_parent()
    # The names are those of `corpora.models.Import`.
    with connect(os.environ["DATABASE_URL"]) as database:
        database.execute("LISTEN imports")
        while True:
            pauses = growing_pauses(_LONGEST_PAUSE_SECONDS)
            while database.execute("SELECT FROM corpora_import WHERE NOT is_over LIMIT 1").rowcount:
                with child_process("guessgame.worker.import_process") as reader:
                    if reader.wait() != 0:
                        time.sleep(next(pauses))
            list(database.notifies(stop_after=1))


if __name__ == "__main__":
    with clean_exits():
        try:
            main()
        except psycopg.OperationalError:
            raise UserError("The importer lost its connection to the database.") from None
