"""Creating, starting and stopping the private cluster with initdb and pg_ctl."""

import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil
import psycopg

from corpora.errors import UserError
from guessgame.data_directory import write_secret
from guessgame.postgres.account import account_for, admit_own_user
from guessgame.postgres.programs import reachable_bin_directory

ROLE = DATABASE = "guessgame"
START_PATIENCE_SECONDS = 15
# Loopback TCP only: a socket file's path is limited to about 100 bytes, and Windows has none.
CONFIGURATION = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
log_checkpoints = off
"""
# A failed statement and its detail may hold a pupil's name.
DISCREET_LOG = "-c log_min_error_statement=panic -c log_error_verbosity=terse"


class Cluster:
    """Callers take turns: see `guessgame.postgres.sharing`."""

    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._home = data_directory / "postgres"
        self._pid_file = self._home / "cluster" / "postmaster.pid"
        self._account = account_for(self._home)

    def ensure_running(self, *, is_in_use: bool = False) -> str:
        """Create, start or adopt the cluster, and return the URL of the game's database.

        While it is in use it keeps its port, since its users know no other.
        """
        port_file = self._home / "port"
        if not self._home.exists():
            self._create()
        deadline = time.monotonic() + START_PATIENCE_SECONDS
        # After a crash the old server may still be starting, or its last processes still leaving.
        while not self._answers():
            self._disown_another_program()
            if self._start(int(port_file.read_text()) if is_in_use and port_file.exists() else _free_port()):
                break
            if time.monotonic() > deadline:
                raise UserError(f"PostgreSQL did not start. Its log says why: {self._home / 'log'}")
            time.sleep(0.5)
        port_file.write_text(str(self._recorded_port()))
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [DATABASE]).fetchone():
                connection.execute(f"CREATE DATABASE {DATABASE}")
        return self._url(DATABASE)

    def stop(self) -> None:
        if self._recorded_port() is not None:
            self._run("pg_ctl", self._home, "stop", "--mode=fast")

    @cached_property
    def _bin_directory(self) -> Path:
        version_file = self._home / "cluster" / "PG_VERSION"
        version = int(version_file.read_text()) if version_file.exists() else None
        return reachable_bin_directory(version, self._account, self._data_directory)

    def _create(self) -> None:
        # Built aside and renamed, so that an interrupted first start leaves no half-made cluster.
        for abandoned in self._data_directory.glob("postgres-unfinished-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        home = Path(tempfile.mkdtemp(prefix="postgres-unfinished-", dir=self._data_directory))
        password_file = home / "password"
        write_secret(password_file, secrets.token_hex(24))
        self._account.take_ownership(password_file)
        self._account.take_ownership(home)
        admit_own_user(self._data_directory)
        options = (f"--username={ROLE}", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale")
        initdb = self._run("initdb", home, *options, "--pwfile={home}/password")
        if initdb.returncode != 0:
            reasons = [line for line in initdb.stdout.splitlines() if "error" in line or "FATAL" in line]
            raise UserError(
                f"PostgreSQL could not create a cluster in {self._data_directory} ({' '.join(reasons)}). "
                "Set GUESSGAME_DATA_DIR to another directory, or set DATABASE_URL."
            )
        with (home / "cluster" / "postgresql.conf").open("a") as configuration:
            configuration.write(CONFIGURATION)
        home.rename(self._home)

    def _disown_another_program(self) -> None:
        """After a power cut, postmaster.pid may name some other program, which pg_ctl would signal."""
        with suppress(OSError, IndexError, ValueError, psutil.Error):
            named = psutil.Process(int(self._pid_file.read_bytes().splitlines()[0]))
            if not self._pid_file.parent.samefile(named.cwd()):  # A server works in its cluster.
                self._pid_file.unlink()

    def _start(self, port: int) -> bool:
        options = ("--log={home}/log", f"--options=-p {port} {DISCREET_LOG}", "--timeout=600")
        return self._run("pg_ctl", self._home, "start", *options).returncode == 0

    def _answers(self) -> bool:
        if self._recorded_port() is None:
            return False
        try:
            psycopg.connect(self._url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def _recorded_port(self) -> int | None:
        """The port in postmaster.pid, which a server removes when it stops cleanly."""
        try:
            return int(self._pid_file.read_bytes().splitlines()[3])
        except (FileNotFoundError, IndexError, ValueError):
            return None

    def _url(self, database: str) -> str:
        password = (self._home / "password").read_text()
        return f"postgresql://{ROLE}:{password}@127.0.0.1:{self._recorded_port()}/{database}?sslmode=disable"

    def _run(self, program: str, home: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run a PostgreSQL program on the cluster in `home`, for which `{home}` stands in arguments."""
        with self._account.route_to(home) as (route, descriptors):
            filled = [argument.format(home=route) for argument in ("--pgdata={home}/cluster", *arguments)]
            return self._account.run([self._bin_directory / program, *filled], descriptors)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
