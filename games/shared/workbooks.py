"""Writing XLSX. Cells are typed, so a number is one in any locale and a name is never a formula."""

from collections.abc import Iterable, Sequence
from datetime import date
from io import BytesIO
from typing import Any, NamedTuple

from xlsxwriter import Workbook

Cell = str | float | date | None


class Column(NamedTuple):
    heading: str
    width: int = 11
    number_format: str = "General"


class Sheet(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Cell]]


def workbook(sheets: Iterable[Sheet], notes: Iterable[str]) -> bytes:
    output = BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        for sheet in (*sheets, Sheet("Notes", [Column("How to read this", 100)], ([note] for note in notes))):
            _add_sheet(book, sheet)
    return output.getvalue()


def _add_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    page.add_write_handler(str, _write_text)
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
    for index, column in enumerate(sheet.columns):
        page.set_column(index, index, column.width, book.add_format({"num_format": column.number_format}))
    page.write_row(0, 0, [column.heading for column in sheet.columns], heading)
    formats = [book.add_format({"num_format": column.number_format}) for column in sheet.columns]
    last = 0
    for last, cells in enumerate(sheet.rows, start=1):
        for index, cell in enumerate(cells):
            if cell not in (None, ""):
                page.write(last, index, cell, formats[index])
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, last, len(sheet.columns) - 1)


def _write_text(page: Any, row: int, column: int, text: str, style: Any) -> Any:
    # XlsxWriter takes any string in <r> tags for its own XML, and writes it unescaped.
    if text.startswith("<r>"):
        return page.write_rich_string(row, column, text[0], text[1], text[2:], style)
    return page.write_string(row, column, text, style)
