"""Reading a list of names as people paste it: from a spreadsheet, a register or a sentence."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from guessgame.accounts.models import MAX_LABEL_LENGTH

MAX_PASTED_NAMES = 500
MAX_PASTED_CHARACTERS = 100_000
_LONGEST_NAME = MAX_LABEL_LENGTH - len(f" ({MAX_PASTED_NAMES})")
_MOST_COLUMNS_OF_ONE_NAME = 3

_HEADING = re.compile(
    r"((first|last|given|family|full|fore|sur|pupil|student)[ _]?)?names?|first|last|pupils?|students?", re.I
)
_LIST_MARK = re.compile(r"^(\d+[.)]|[•*–-])\s+")
_ADDRESS = re.compile(r"<?[^\s@<]{1,64}@[^\s@]{1,64}\.[^\s@]{1,64}")
_BETWEEN_NAMES = re.compile(r"[,，、](?!\s*(?:Jr|Sr|II|III|IV)\b)")
# Joiners stay: Persian and the Indic scripts spell with them.
_UNPRINTED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffe\uffff]")


class RosterRefusedError(ValueError):
    pass


def tidy_label(typed: str) -> str:
    return " ".join(_UNPRINTED.sub("", unicodedata.normalize("NFC", typed)).split())


def read_roster(pasted: str) -> list[str]:
    """One label for each pupil, in order. A second Sam becomes "Sam (2)"."""
    rows = [cells for line in pasted.splitlines() if (cells := _cells(line))]
    if len(rows) == 1:
        rows = _across_one_line(rows[0])
    if rows and any(_HEADING.fullmatch(cell) for cell in rows[0]):
        rows = _under_headings(rows[0], rows[1:])
    names = [name for cells in rows if (name := _name(cells))]
    if not names:
        raise RosterRefusedError("There are no names here. Put one on each line, not an e-mail address.")
    if len(names) > MAX_PASTED_NAMES:
        raise RosterRefusedError(f"That is {len(names):,} names. Add at most {MAX_PASTED_NAMES} at a time.")
    if too_long := next((name for name in names if len(name) > _LONGEST_NAME), None):
        raise RosterRefusedError(
            f"“{too_long[:30]}…” has more than {_LONGEST_NAME} characters. Put one name on each line."
        )
    return _numbered(names)


def _cells(line: str) -> list[str]:
    line = _UNPRINTED.sub("", line)
    delimiter = "\t" if "\t" in line else ";" if ";" in line else "," if line.startswith('"') else "\t"
    cells = [tidy_label(cell) for cell in next(csv.reader([line], delimiter=delimiter), [])]
    return cells if any(cells) else []


def _across_one_line(cells: list[str]) -> list[list[str]]:
    """Three pupils in "Ann, Bob, Cy", but one in "Lee, Ann"."""
    addresses = sum(bool(_ADDRESS.search(cell)) for cell in cells)
    if len(cells) > _MOST_COLUMNS_OF_ONE_NAME or addresses > 1:
        return [[cell] for cell in cells]
    parts = _BETWEEN_NAMES.split(cells[0])
    return [[part] for part in parts] if len(cells) == 1 and len(parts) > 2 else [cells]


def _under_headings(headings: list[str], rows: list[list[str]]) -> list[list[str]]:
    wanted = [column for column, heading in enumerate(headings) if _HEADING.fullmatch(heading)]
    return [[cells[column] for column in wanted if column < len(cells)] for cells in rows]


def _name(cells: list[str]) -> str:
    """Addresses are dropped, and so are numbers and dates unless they are all there is."""
    kept = [cell for each in cells if (cell := _ADDRESS.sub("", each).strip(" ,"))]
    words = [cell for cell in kept if any(letter.isalpha() for letter in cell)]
    return tidy_label(_LIST_MARK.sub("", " ".join(words or kept[:1])))


def _numbered(names: Iterable[str]) -> list[str]:
    taken: set[str] = set()
    times: Counter[str] = Counter()
    labels = []
    for name in names:
        label = name
        while label.casefold() in taken:
            times[name.casefold()] += 1
            label = f"{name} ({times[name.casefold()] + 1})"
        taken.add(label.casefold())
        labels.append(label)
    return labels
