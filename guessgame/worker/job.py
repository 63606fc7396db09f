"""The process that makes one call of a job that has a time limit, and ends."""

import faulthandler

from django.db import connection
from django.utils.module_loading import import_string


def main(name: str, seconds: str) -> None:
    # This ends the process even inside a parser's C code, and logs where it was.
    faulthandler.dump_traceback_later(float(seconds), exit=True)
    try:
        import_string(name)()
    finally:
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
