"""What a command needs before it can use the models: a running database and Django set up."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from corpora.errors import UserError
from guessgame.data_directory import writable_data_directory
from guessgame.database.backups import back_up_before_migrating
from guessgame.database.url import check_database, connect
from guessgame.postgres.sharing import shared_cluster


@contextmanager
def running_database() -> Iterator[bool]:
    """Point this process and its children at DATABASE_URL, or else at the private cluster.

    Gives whether it is the private cluster.
    """
    os.environ["DJANGO_SETTINGS_MODULE"] = "guessgame.settings"
    data_directory = writable_data_directory()
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL"):
            check_database(url)
        else:
            os.environ["DATABASE_URL"] = stack.enter_context(shared_cluster(data_directory))
            stack.callback(os.environ.pop, "DATABASE_URL")
        yield not url


@contextmanager
def django_ready() -> Iterator[bool]:
    """The database up and migrated, and Django set up. Import models inside the block."""
    with running_database() as is_private:
        django.setup()
        try:
            _migrate(is_private)
            yield is_private
        finally:
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def one_process_at_a_time(task: str) -> Iterator[None]:
    """Hold a lock in the database, which covers servers on other machines too."""
    with connect(os.environ["DATABASE_URL"]) as holder:
        holder.execute("SELECT pg_advisory_lock(hashtext(%s))", [f"guessgame {task}"])
        yield


def _migrate(is_private: bool) -> None:
    from django.db.migrations.exceptions import MigrationSchemaMissing

    try:
        with one_process_at_a_time("migrate"):
            if is_private:
                _back_up_if_migrating()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (DatabaseError, MigrationSchemaMissing) as error:
        reason = str(error.__context__ or error).partition("\n")[0]
        raise UserError(
            f"Cannot create the game's tables ({reason}). "
            "Set DATABASE_URL to an empty database that its user owns."
        ) from error


def _back_up_if_migrating() -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    applied = len(executor.loader.applied_migrations)
    if applied and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        folder, url = settings.DATA_DIR / "backups", os.environ["DATABASE_URL"]
        path = back_up_before_migrating(folder, applied, url, settings.SECRET_KEY)
        print(f"Updating the database. It was first saved in {path}.", file=sys.stderr, flush=True)
