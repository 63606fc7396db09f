"""The library's sources, as catalogue.toml lists them. The project holds none of their text."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.text.languages import LANGUAGES, Language

_ADDRESS = "https://github.com"


@dataclass(frozen=True)
class Source:
    """A public repository at one commit, which is fetched as one archive."""

    repository: str
    commit: str
    megabytes: int  # Roughly, packed, with the pictures and other data that are not read.

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def most_bytes(self) -> int:
        """Generous, since an archive is packed less tightly than its repository."""
        return (4 * self.megabytes + 10) * 1_000_000

    @property
    def page(self) -> str:
        return f"{_ADDRESS}/{self.repository}"

    def archive_url(self, mirror: str = "") -> str:
        return f"{mirror.rstrip('/') or _ADDRESS}/{self.repository}/archive/{self.commit}.zip"


@dataclass(frozen=True)
class Entry:
    """What one source holds in one language. It becomes one corpus."""

    source: Source
    language: Language
    slug: str
    title: str
    author: str  # Blank if its pieces have their own.
    licence: str
    shelf: str
    is_well_known: bool  # People know it and models have read it, so it is never ranked or a daily.
    files: tuple[str, ...]  # Patterns for the files that are read, below the archive's top folder.
    sha256: str  # Of those files.


def _entry(source: Source, row: dict[str, Any]) -> Entry:
    fields: dict[str, Any] = {"author": "", "is_well_known": False, **row}
    fields["language"], fields["files"] = LANGUAGES[row["language"]], tuple(row["files"])
    return Entry(source, **fields)


def _read_catalogue() -> tuple[Entry, ...]:
    listing = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return tuple(
        _entry(Source(source["repository"], source["commit"], source["megabytes"]), row)
        for source in listing["sources"]
        for row in source["entries"]
    )


CATALOGUE = _read_catalogue()  # In the order of loading.


def entries_in(language_code: str) -> list[Entry]:
    return [entry for entry in CATALOGUE if entry.language.code == language_code]


def entries_named(name: str) -> list[Entry]:
    """By the name of a source, or the code of a language."""
    return [entry for entry in CATALOGUE if entry.source.name == name] or entries_in(name)


def all_entries() -> list[Entry]:
    return list(CATALOGUE)
