import subprocess
import sys

from tests.support.live_site import PATIENCE_SECONDS

LOGGING_AT_EXIT = """
import asyncio, gc, logging
from guessgame.web.logs import Repeats

logging.basicConfig()
logging.root.handlers[0].addFilter(Repeats())
gc.disable()
forgotten = asyncio.new_event_loop().create_future()
forgotten.set_exception(ValueError())
forgotten.cycle = forgotten
del forgotten
"""


def test_an_error_logged_while_python_exits_is_shown_and_lets_it_exit():
    command = [sys.executable, "-c", LOGGING_AT_EXIT]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=True)
    assert "exception was never retrieved" in result.stderr
