"""A class's completion by student ID, for a gradebook to import. Its numbers are whole, from 0 to 100.

A pupil with no ID of their own has no row: Moodle would give their grades to the pupil above.
"""

from collections.abc import Iterable, Sequence

from games.classroom.queries.report_tables import ClassReport, TermRow
from games.shared.downloads import CSV_LINE_END, as_text, csv_cells, csv_file

_FULL_MARKS = 100
_MOODLES_NO_GRADE = "-"
# Canvas refuses a file that begins with anything else.
_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def gradebook_csv(report: ClassReport) -> bytes:
    rows = (
        (
            as_text(row.total.person.student_id),
            as_text(row.total.person.name),
            *_marks(row, _MOODLES_NO_GRADE),
        )
        for row in report.identified
    )
    return b"".join(csv_file(("Student ID", "Name", *_headings(report)), _lines(rows)))


def canvas_csv(report: ClassReport) -> bytes:
    """It has no byte-order mark, which only a spreadsheet needs."""
    possible: list[int | str] = ["Points Possible", "", "", "", "", *[_FULL_MARKS] * len(report.rooms)]
    rows = (
        (as_text(row.total.person.name), "", as_text(row.total.person.student_id), "", "", *_marks(row, ""))
        for row in report.identified
    )
    return "".join(_lines([(*_CANVAS_COLUMNS, *_headings(report)), possible, *rows])).encode()


def _headings(report: ClassReport) -> list[str]:
    """Each is the same in every download. Canvas would take a number in brackets for an assignment's id."""
    return [as_text(f"{each.title}, {each.room.kind} {each.room.pk}, {each.day}") for each in report.rooms]


def _marks(term: TermRow, not_in_class: str) -> list[int | str]:
    return [not_in_class if row is None else round(row.completion * _FULL_MARKS) for row in term.by_room]


def _lines(rows: Iterable[Sequence[int | str]]) -> Iterable[str]:
    return (csv_cells(*row) + CSV_LINE_END for row in rows)
