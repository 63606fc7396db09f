"""Each feature has its own stylesheets, which a browser is sent as one."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from whitenoise.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.url = cache(super().url)

    def post_process(self, *args: Any, **options: Any) -> Any:
        site = Path(self.path("css/site.css"))
        joined = _IMPORT.sub(lambda line: (site.parent / line[1]).read_text("utf-8"), site.read_text("utf-8"))
        site.write_text(joined, "utf-8")
        return super().post_process(*args, **options)
