"""The operating-system account that PostgreSQL runs under. It refuses to run as root."""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from corpora.errors import UserError
from guessgame.data_directory import running_as_root


@dataclass(frozen=True)
class Account:
    """With no ids, the account of this process."""

    user_id: int | None = None
    group_id: int | None = None

    def run(
        self, command: Sequence[str | Path], descriptors: Sequence[int] = ()
    ) -> subprocess.CompletedProcess[str]:
        # PGDATA, PGPORT and the like describe the user's other databases.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        # A file, not a pipe: on Windows the server inherits it and would hold a pipe open for ever.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            status = subprocess.call(
                command,
                user=self.user_id,
                group=self.group_id,
                extra_groups=None if self.user_id is None else [],
                cwd=os.path.abspath(os.sep),
                env=environment | {"LC_ALL": "C"},
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            output.seek(0)
            return subprocess.CompletedProcess(command, status, output.read())

    def can_reach(self, path: Path) -> bool:
        return self.user_id is None or self.run(["/bin/sh", "-c", 'test -x "$0"', path]).returncode == 0

    def take_ownership(self, path: Path) -> None:
        if sys.platform != "win32" and self.user_id is not None and self.group_id is not None:
            os.chown(path, self.user_id, self.group_id)

    @contextmanager
    def route_to(self, directory: Path) -> Iterator[tuple[Path, list[int]]]:
        """A path by which this account can use its own directory, and the descriptors that path needs.

        Below a directory that only root may enter, Linux lets us hand over the one directory already
        open, so no permission has to be loosened.
        """
        if self.can_reach(directory):
            yield directory, []
            return
        if sys.platform != "linux":
            raise UserError(
                f"PostgreSQL cannot run as root, and other users cannot reach {directory}. "
                "Run the game as an ordinary user, or set GUESSGAME_DATA_DIR to a directory under /var/lib."
            )
        descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield Path(f"/proc/self/fd/{descriptor}"), [descriptor]
        finally:
            os.close(descriptor)


def account_for(home: Path) -> Account:
    """Ourselves; or, for root, whoever owns the cluster's files, else `postgres`, else `nobody`."""
    if sys.platform == "win32" or not running_as_root():
        return Account()
    import pwd

    if home.exists():
        return Account(home.stat().st_uid, home.stat().st_gid)
    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or pwd.getpwnam("nobody")
    return Account(user.pw_uid, user.pw_gid)


def admit_own_user(directory: Path) -> None:
    """For a Windows terminal opened with "Run as administrator". If this fails, initdb says what it lacks.

    There a private directory admits the Administrators group and not the user, and PostgreSQL's programs
    leave that group as they start.
    """
    if is_elevated():
        full_control = f"{psutil.Process().username()}:(OI)(CI)F"
        subprocess.run(["icacls", directory, "/grant", full_control, "/T"], capture_output=True, check=False)


def is_elevated() -> bool:
    return sys.platform == "win32" and bool(ctypes.windll.shell32.IsUserAnAdmin())
