"""Moving a live site's clock. PostgreSQL's stays as it is, so move only into the future."""

import os
from datetime import UTC, datetime
from pathlib import Path


class MovedClock:
    def __init__(self, folder, moment):
        self._file = folder / "seconds ahead"
        path = [str(Path(__file__).with_name("moved_clock")), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.environment = {"MOVED_CLOCK_FILE": str(self._file), "PYTHONPATH": os.pathsep.join(path)}
        self.move_to(moment)

    def move_to(self, moment):
        """It runs on from there."""
        draft = self._file.with_suffix(".new")
        draft.write_text(str((moment - datetime.now(UTC)).total_seconds()))
        draft.replace(self._file)
