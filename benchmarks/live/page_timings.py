"""When the pages ask for things. Read from their scripts, so that simulated players keep in step."""

import re
from pathlib import Path

_SCRIPTS = Path(__file__).parents[2] / "static" / "js"


def _constant(script: str, name: str) -> float:
    found = re.search(rf"^const {name} = ([\d._]+);", (_SCRIPTS / script).read_text(encoding="utf-8"), re.M)
    assert found, f"{script} no longer sets {name}: make the simulated players do as it now does"
    return float(found[1])


PING_SECONDS = _constant("live/connection.js", "IDLE_PING_MS") / 1000
POLL_SECONDS = _constant("live/connection.js", "POLL_MS") / 1000
CLASS_SEATS = _constant("rooms/room.js", "CLASS_SEATS")
_RESULT_MS = _constant("rooms/room.js", "RESULT_MS")
_READING_MS = _constant("play/ending.js", "READING_MS")
_LETTER_MS = _constant("play/ending.js", "LETTER_MS")


def reading_seconds(rest_of_sentence: str) -> float:
    return (_READING_MS + len(rest_of_sentence) * _LETTER_MS) / 1000


def spread_seconds(players: int) -> float:
    """A room's phones ask for their results at random over this long."""
    return max(0, players - CLASS_SEATS) * _RESULT_MS / 1000
