"""What a command needs before it can use the models: a running database and Django set up."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection

from guessgame.data_directory import writable_data_directory
from guessgame.database_url import check_database
from guessgame.errors import UserError
from guessgame.postgres.sharing import shared_cluster


@contextmanager
def running_database() -> Iterator[None]:
    """Point this process and its children at DATABASE_URL, or else at the private cluster."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "guessgame.settings"
    data_directory = writable_data_directory()
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL"):
            check_database(url)
        else:
            os.environ["DATABASE_URL"] = stack.enter_context(shared_cluster(data_directory))
            stack.callback(os.environ.pop, "DATABASE_URL")
        yield


@contextmanager
def django_ready() -> Iterator[None]:
    """The database up and migrated, and Django set up. Import models inside the block."""
    with running_database():
        django.setup()
        try:
            _migrate()
            yield
        finally:
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def one_process_at_a_time(task: str) -> Iterator[None]:
    """Hold a lock in the database, which covers servers on other machines too."""
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(hashtext(%s))", [f"guessgame {task}"])
        yield


def _migrate() -> None:
    from django.db.migrations.exceptions import MigrationSchemaMissing

    try:
        with one_process_at_a_time("migrate"):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (DatabaseError, MigrationSchemaMissing) as error:
        reason = str(error.__context__ or error).partition("\n")[0]
        raise UserError(
            f"Cannot create the game's tables ({reason}). "
            "Set DATABASE_URL to an empty database that its user owns."
        ) from error
