"""The real `guessgame serve`, as a subprocess on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg

from guessgame.postgres.sharing import shared_cluster

GUESSGAME = (sys.executable, "-m", "guessgame")
PATIENCE_SECONDS = 300


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)


class LiveSite:
    def __init__(
        self,
        data_directory,
        *arguments,
        model=False,
        library=False,
        command=GUESSGAME,
        environment=None,
        **popen_options,
    ):
        self.data_directory = Path(data_directory)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = [
            *command,
            "serve",
            "--port",
            str(self.port),
            *arguments,
            *([] if model else ["--no-model"]),
            *([] if library else ["--no-library"]),
        ]
        self.environment = os.environ | {"GUESSGAME_DATA_DIR": str(data_directory)} | (environment or {})
        self._popen_options = popen_options
        descriptor, self._log = tempfile.mkstemp(prefix="guessgame-log-")
        os.close(descriptor)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
        os.unlink(self._log)

    @property
    def output(self):
        """All that the latest start has printed."""
        return Path(self._log).read_text(encoding="utf-8", errors="replace")

    def start(self, until="Press Ctrl-C"):
        with open(self._log, "wb") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._popen_options,
            )
        wait_until(lambda: until in self.output or self.process.poll() is not None, "the server starts")
        assert self.process.poll() is None, self.output
        return self

    def kill(self):
        """kill -9 the web process, which leaves PostgreSQL running."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(PATIENCE_SECONDS)
        # A killed server leaves its cluster to the next command, and here there will be none.
        if (self.data_directory / "postgres" / "cluster" / "postmaster.pid").exists():
            with self.running_cluster():
                pass

    def running_cluster(self):
        return shared_cluster(self.data_directory)

    @property
    def database_url(self):
        """Good while the server or `running_cluster` runs."""
        with self.running_cluster() as url:
            return url

    def connect(self):
        """An autocommitting psycopg connection to the running site's database."""
        return psycopg.connect(self.database_url, autocommit=True)

    def text_of(self, attempt_id):
        """The text that an attempt has to guess."""
        with self.connect() as database:
            return database.execute(
                "SELECT text FROM games_attempt attempt JOIN games_round round ON round.id = round_id"
                " JOIN corpora_passage passage ON passage.id = passage_id WHERE attempt.id = %s",
                [attempt_id],
            ).fetchone()[0]

    def guesses_of(self, attempt_id):
        with self.connect() as database:
            query = "SELECT value FROM games_guess WHERE attempt_id = %s ORDER BY seq"
            return [value for (value,) in database.execute(query, [attempt_id])]
