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
