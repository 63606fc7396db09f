"""The entry point of the process that makes one try at one import, and ends."""

import faulthandler

from guessgame.cli.exits import clean_exits
from guessgame.worker.child_processes import exit_with_parent
from guessgame.worker.priority import give_way

_NICENESS = 5  # Behind the web server, and ahead of GPT-2.


def main() -> None:
    give_way(_NICENESS)
    exit_with_parent()

    import django
    from django.db import connection

    django.setup()
    from corpora.imports.job import try_next_import
    from corpora.imports.queries import LONGEST_TRY
    from guessgame.database.starting import one_process_at_a_time

    try:
        with one_process_at_a_time("import"):
            # This ends the process even inside a parser's C code, and logs where it was.
            faulthandler.dump_traceback_later(LONGEST_TRY.total_seconds(), exit=True)
            try_next_import()
    finally:
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


if __name__ == "__main__":
    with clean_exits():
        main()
