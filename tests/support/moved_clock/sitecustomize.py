"""Python runs this as it starts, if the folder is on its path. So a site's processes share a clock."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

_SECONDS_AHEAD = Path(os.environ["MOVED_CLOCK_FILE"])


def now():
    return datetime.now(UTC) + timedelta(seconds=float(_SECONDS_AHEAD.read_text()))


timezone.now = now
