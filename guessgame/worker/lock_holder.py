"""Ending a worker that has lost the advisory lock which made it the only one."""

import os
import sys
import threading

import psycopg


def exit_when_closed(holder: psycopg.Connection, name: str) -> None:
    """The lock goes with its connection, and only a fresh start can take it again."""

    def watch() -> None:
        try:
            next(holder.notifies())  # None ever comes.
        finally:
            print(f"{name} lost its connection to the database.", file=sys.stderr, flush=True)
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
