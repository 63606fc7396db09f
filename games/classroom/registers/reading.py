"""Pasted text, a CSV file or a workbook, as rows of cells."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZipFile

from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.text.decoding import decode
from games.accounts.rosters import tidy_label
from games.classroom.registers.cells import ADDRESS, is_capitalised, is_like_a_name, name_in
from games.classroom.registers.headings import is_other_heading, what_it_holds

MAX_NAMES = 500
MAX_FILE_MB = 1
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
MAX_PASTED_CHARACTERS = 300_000
MAX_ROWS = MAX_NAMES + 100  # With titles, headings and totals.
MAX_COLUMNS = 40
MAX_CELL_LENGTH = 100


_MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES
_LAST_SHEET_ROW = 5000
_MOST_SHEETS = 10
_LINES_SAMPLED = 60
_OTHER_KINDS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_WRONG_KIND = translatable(
    "This file cannot be read as CSV or XLSX. Save it as one of those, or copy the names and paste them."
)
_BETWEEN_NAMES = re.compile(r"[,，、](?!\s*(?:Jr|Sr|II|III|IV)\b)")

Table = list[list[str]]


class Register(NamedTuple):
    table: Table
    sheet: str = ""  # Which was read, if there were several.


def too_large() -> Refusal:
    return Refusal(
        "That is over the limit of {most} MB. Copy just the names, and paste them.",
        code="too_large",
        most=MAX_FILE_MB,
    )


def too_much_pasted() -> Refusal:
    return Refusal(
        "That is over the limit of {most} characters. Paste just the names.", most=MAX_PASTED_CHARACTERS
    )


def read_file(data: bytes) -> Register:
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    if data.startswith(_OTHER_KINDS):
        raise Refusal(_WRONG_KIND)
    try:
        text = decode(data)
    except Refusal:
        raise Refusal(_WRONG_KIND) from None
    return Register(_read_text(text))


def read_pasted(text: str) -> Register:
    if len(text) > MAX_PASTED_CHARACTERS:
        raise too_much_pasted()
    return Register(_read_text(text))


def tidy_table(rows: Iterable[Sequence[str]]) -> Table:
    """Rows of one width, within the limits, with no empty row or column."""
    kept = []
    for row in rows:
        if any(cells := [tidy_label(cell[: 2 * MAX_CELL_LENGTH]) for cell in row[:MAX_COLUMNS]]):
            kept.append([cell[:MAX_CELL_LENGTH].rstrip() for cell in cells])
        if len(kept) > MAX_ROWS:
            raise Refusal("That list is too long. Add at most {most} pupils at a time.", most=MAX_NAMES)
    if sum(len(cell) for row in kept for cell in row) > 2 * MAX_PASTED_CHARACTERS:
        raise Refusal("That holds too much besides names. Copy just the names, and paste them.")
    used = sorted({column for row in kept for column, cell in enumerate(row) if cell})
    return [[row[column] if column < len(row) else "" for column in used] for row in kept]


def _read_text(text: str) -> Table:
    text = re.sub("\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text.replace("\ufeff", "").replace("\0", ""))
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1 and (names := _names_along(lines[0])):
        return tidy_table([name] for name in names)
    top = "\n".join(lines[:_LINES_SAMPLED])
    samples = {delimiter: _split(top, delimiter) for delimiter in "\t;|,"}
    if _commas_are_in_names(samples[","], top):
        del samples[","]
    return _split(text, max(samples, key=lambda delimiter: _rows_that_split(samples[delimiter])))


def _split(text: str, delimiter: str) -> Table:
    try:
        return tidy_table(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # Quotes that CSV would not write are part of a name: "Bo" Marsh.
        return tidy_table(line.split(delimiter) for line in text.split("\n"))


def _rows_that_split(table: Table) -> int:
    """0, if so few do that the sign is just someone's punctuation."""
    split = sum(any(row[1:]) for row in table)
    return split if 3 * split >= len(table) or any(map(_has_headings, table)) else 0


def _has_headings(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) > 1 and any(what_it_holds(cell) or is_other_heading(cell) for cell in row)


def _commas_are_in_names(table: Table, text: str) -> bool:
    """As in a list of "Lee, Ann"."""
    if re.search(r',[^ \n]|",|,"', text) or any(map(_has_headings, table)):
        return False
    after = [row[1:] for row in table if any(row[1:])]
    rest_of_name = Counter(
        is_like_a_name(first) and is_capitalised(first) and not any(more) for first, *more in after
    )
    return rest_of_name[True] > rest_of_name[False]


def _names_along(line: str) -> list[str]:
    """Three pupils in "Ann, Bo, Cy" and two in "Ann Lee; Bo Wu", but none in the one pupil's "Lee, Ann"."""
    delimiter = next((each for each in "\t;" if each in line.strip()), None)
    parts = line.split(delimiter) if delimiter else _BETWEEN_NAMES.split(line)
    parts = [tidy_label(part).replace('"', "") for part in parts[: MAX_ROWS + 1] if part.strip()]
    if not all(is_like_a_name(part) and not what_it_holds(part) for part in parts):
        return []
    are_whole = all(" " in name_in(part) or ADDRESS.search(part) for part in parts)
    return parts if len(parts) > 2 or are_whole else []


def _read_workbook(data: bytes) -> Register:
    try:
        if sum(member.file_size for member in ZipFile(BytesIO(data)).infolist()) > _MAX_UNPACKED_BYTES:
            raise Refusal("That workbook is too large. Copy just the names, and paste them.")
        with warnings.catch_warnings(action="ignore"):
            return _likeliest_sheet(data)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Refusal(_WRONG_KIND) from error


def _likeliest_sheet(data: bytes) -> Register:
    """The one that was open when the workbook was saved, unless only another has a heading for names."""
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    book = load_workbook(BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    likeliest = Register([])
    for sheet in sorted(sheets, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
        rows = sheet.iter_rows(max_row=_LAST_SHEET_ROW, max_col=MAX_COLUMNS, values_only=True)
        table = tidy_table([_as_text(value) for value in row] for row in rows if any(row))
        register = Register(table, sheet.title if len(sheets) > 1 else "")
        if any(what_it_holds(cell) for row in table[:20] for cell in row):
            return register
        if len(table) > 1 >= len(likeliest.table) or not likeliest.table:
            likeliest = register
    return likeliest


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
