"""A backup is a zip file of two things: pg_dump's archive of the database, and the secret key."""

import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from psycopg.conninfo import make_conninfo

from corpora.errors import UserError
from guessgame.database.url import connect, connection_parameters
from guessgame.postgres.installations import client_program

AUTOMATIC_BACKUPS_KEPT = 3

_DUMP, _KEY = "database.dump", "secret-key"
# Without the warnings, a restored class gets a whole new one before its date deletes it.
_DUMP_OPTIONS = ("--format=custom", "--compress=1", "--exclude-table-data=accounts_deletionwarning")


def write_backup(path: Path, database_url: str, secret_key: str) -> None:
    """pg_dump reads one snapshot, so the game may go on. The file appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=path.parent) as aside:
            unfinished = Path(aside) / "backup"
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as file:
                _write_archive(file, database_url, secret_key)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write the backup {path}: {error.strerror}.") from None


def back_up_before_migrating(folder: Path, migrations_applied: int, database_url: str, key: str) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    # Named for the schema, so that retrying a failing migration cannot push out the older backups.
    path = folder / f"before-migration-{migrations_applied + 1:04}.zip"
    write_backup(path, database_url, key)
    for old in sorted(folder.glob("before-migration-*.zip"), key=os.path.getmtime)[:-AUTOMATIC_BACKUPS_KEPT]:
        old.unlink()
    return path


def checked_secret_key(path: Path) -> str:
    """The backup's key, once every byte of the backup has matched its checksum."""
    damaged = UserError(f"{path} is damaged, or was not made by `guessgame backup`. Nothing was changed.")
    try:
        with zipfile.ZipFile(path) as archive:
            if set(archive.namelist()) != {_DUMP, _KEY} or archive.testzip():
                raise damaged
            return archive.read(_KEY).decode()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def restore_database(path: Path, database_url: str) -> None:
    """All or nothing."""
    options = ("--single-transaction", "--no-owner", "--no-privileges")
    with (
        zipfile.ZipFile(path) as archive,
        archive.open(_DUMP) as dump,
        _running("pg_restore", database_url, *options) as program,
        suppress(BrokenPipeError),  # It has given up, and says why.
    ):
        assert program.stdin
        with program.stdin:
            shutil.copyfileobj(dump, program.stdin)


def has_tables(database_url: str) -> bool:
    with connect(database_url) as database:
        return bool(database.execute("SELECT FROM pg_tables WHERE schemaname = current_schema()").rowcount)


def _write_archive(file: IO[bytes], database_url: str, secret_key: str) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_KEY, secret_key)
        with (
            archive.open(_DUMP, "w", force_zip64=True) as dump,
            _running("pg_dump", database_url, *_DUMP_OPTIONS) as program,
        ):
            assert program.stdout
            shutil.copyfileobj(program.stdout, dump)


@contextmanager
def _running(name: str, database_url: str, *options: str) -> Iterator[subprocess.Popen[bytes]]:
    with connect(database_url) as database:
        executable = client_program(name, database.info.server_version // 10_000)
    parameters = connection_parameters(database_url)
    # Any user of the computer can read a command line.
    password = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    command = [executable, "--no-password", f"--dbname={make_conninfo(**parameters)}", *options]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command, env=os.environ | password, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
        ) as program:
            yield program
        if program.returncode != 0:
            errors.seek(0)
            raise UserError(f"{name} failed ({errors.readline().strip()}). Nothing was changed.")
