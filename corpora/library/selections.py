"""Which pieces of each archive are used, as selections.toml lists them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Selection:
    layout: str  # A key of `layouts.LAYOUTS`.
    source: str
    licence: str = "CC BY"
    title: str = ""  # These two are for the layouts whose files do not say.
    author: str = ""
    first_heading: str = ""  # Whatever comes before it is front matter.
    articles: Mapping[str, str] = field(default_factory=dict)  # The only files used, with their titles.
    told_whole_up_to: int = 0  # Characters. A piece this short is one passage, printed to its end.
    left_out: Sequence[str] = ()  # Stories by number, chapters by file, fables by title.
    unedited: Sequence[str] = ()  # Stories that readers sent in, whose passages are drawn last.


def _read_selections() -> dict[str, Selection]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for table in tables.values():
        named = {name: name.replace("_", " ") for name in table.pop("articles_by_name", "").split()}
        table["articles"] = table.get("articles", {}) | named
        for numbers in ("left_out", "unedited"):
            if isinstance(table.get(numbers), str):
                table[numbers] = table[numbers].split()
    return {name: Selection(**table) for name, table in tables.items()}


SELECTIONS = _read_selections()
