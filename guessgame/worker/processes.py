"""Worker processes, which never outlive the command that started them, even one killed with -9.

The parent holds the child's standard input open. The system closes it however the parent ends.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from guessgame.database.url import connect


@contextmanager
def child_process(role: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """Run a worker for at most the length of the block."""
    # -P keeps the working directory off the import path. In its own group the child misses Ctrl-C,
    # so the parent alone decides the order in which things stop. Not its own session: Linux shares the
    # processor equally between sessions, whatever their priority.
    command = [sys.executable, "-P", "-m", "guessgame.worker", role, *arguments]
    # A job runs in whichever thread is free, and glibc would keep what it had freed once for each.
    environment = os.environ | {"MALLOC_ARENA_MAX": "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0, env=environment) as child:
        yield child


def exit_with_parent() -> None:
    # Off standard input: on Windows, importing NumPy hangs while another thread is reading that.
    pipe = os.dup(0)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)

    def wait_for_end_of_input() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait_for_end_of_input, daemon=True).start()


def become_the_only(name: str, lock: int, if_standing_by: str = "") -> None:
    """Wait for an advisory lock. It goes with its connection, and then this process ends."""

    def end_with(holder: psycopg.Connection) -> None:
        try:
            next(holder.notifies())  # None ever comes.
        finally:
            end()

    def end() -> None:
        print(f"{name} lost its connection to the database.", file=sys.stderr, flush=True)
        os._exit(1)

    try:
        holder = connect(os.environ["DATABASE_URL"])
        if holder.execute("SELECT pg_try_advisory_lock(%s)", [lock]).fetchone() != (True,):
            print(if_standing_by, end="", flush=True)
            holder.execute("SELECT pg_advisory_lock(%s)", [lock])
    except psycopg.OperationalError:
        end()
    threading.Thread(target=end_with, args=(holder,), daemon=True).start()
