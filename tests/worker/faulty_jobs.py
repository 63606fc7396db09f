"""What a bad file may do to a parser."""

import os
import re
import signal


def hang():
    re.match(r"(a+)+$", "a" * 100 + "b")


def crash():
    os.kill(os.getpid(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
