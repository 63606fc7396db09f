"""`guessgame backup` and `guessgame restore`."""

import argparse
import os
from pathlib import Path
from typing import Any

from corpora.errors import UserError


def add_parser(subparsers: Any) -> None:
    for name, run, summary in (
        ("backup", _back_up, "save the database and the secret key in a new file"),
        ("restore", _restore, "load a backup into an empty data directory or database"),
    ):
        parser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.set_defaults(run=run)


def _back_up(args: argparse.Namespace) -> None:
    from guessgame.data_directory import data_directory_path, stored_secret_key
    from guessgame.database.backups import has_tables, write_backup
    from guessgame.database.starting import running_database

    if os.path.lexists(args.file):
        raise UserError(f"{args.file} already exists. Choose another name.")
    directory, given_key = data_directory_path(), os.environ.get("GUESSGAME_SECRET_KEY")
    has_key = given_key or (directory / "secret-key").exists()
    if not has_key or not (os.environ.get("DATABASE_URL") or (directory / "postgres").exists()):
        raise UserError(f"There is no game in {directory}. Run this with the same settings as the server.")
    with running_database():
        if not has_tables(url := os.environ["DATABASE_URL"]):
            raise UserError("The database is empty, so there is nothing to back up.")
        write_backup(args.file, url, given_key or stored_secret_key(directory))
    print(f"Saved {args.file}. It holds the secret key and every player's data, so keep it private.")


def _restore(args: argparse.Namespace) -> None:
    from guessgame.data_directory import data_directory_path, write_secret
    from guessgame.database.backups import checked_secret_key, has_tables, restore_database
    from guessgame.database.starting import running_database

    key, directory = checked_secret_key(args.file), data_directory_path()
    if (os.environ.get("GUESSGAME_SECRET_KEY") or key) != key:
        raise UserError(
            "GUESSGAME_SECRET_KEY is not the backup's key, so guests would lose their history. Unset it."
        )
    key_file = directory / "secret-key"
    if key_file.exists() and key_file.read_text().strip() != key:
        raise UserError(f"{directory} already has data. Set GUESSGAME_DATA_DIR to an empty directory.")
    with running_database() as is_private:
        if has_tables(url := os.environ["DATABASE_URL"]):
            raise UserError(
                f"{directory} already has data. Set GUESSGAME_DATA_DIR to an empty directory."
                if is_private
                else "The database already has data. Set DATABASE_URL to an empty database."
            )
        restore_database(args.file, url)
        write_secret(key_file, key)
    print(f"Restored {args.file}. The secret key is in {key_file}. Start the game with `guessgame serve`.")
