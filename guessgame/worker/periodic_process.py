"""The entry point of the process that runs periodic jobs. One works for a database, and others stand by."""

import os

import psycopg

from corpora.errors import UserError
from guessgame.cli.exits import clean_exits
from guessgame.database.url import connect
from guessgame.worker.child_processes import exit_with_parent
from guessgame.worker.lock_holder import exit_when_closed
from guessgame.worker.priority import give_way

_NICENESS = 5  # Behind the web server, and ahead of GPT-2.


def main() -> None:
    give_way(_NICENESS)
    exit_with_parent()

    holder = connect(os.environ["DATABASE_URL"])
    holder.execute("SELECT pg_advisory_lock(hashtext('guessgame periodic jobs'))")
    exit_when_closed(holder, "The scheduler")

    import django

    django.setup()
    from guessgame.worker.periodic import work

    work()


if __name__ == "__main__":
    with clean_exits():
        try:
            main()
        except psycopg.OperationalError:
            raise UserError("The scheduler lost its connection to the database.") from None
