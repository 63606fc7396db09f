"""Reports as XLSX. Cells are typed, so a number is one in any locale and a name is never a formula."""

from collections.abc import Iterable, Sequence
from datetime import date
from io import BytesIO
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from games.accounts.rosters import numbered
from games.classroom.queries.classes import ClassStanding
from games.classroom.queries.report_tables import ClassReport, Part, Person, RoomReport, RoundReport, Row
from games.rules.registry import MODES

Cell = str | float | date | None

_NOTES = (
    "One round picks a winner, but it is too noisy to be a grade. Credit completion instead.",
    "Completion is the share of each round played, averaged over the rounds begun so far.",
    "A round's points are what the pupil saw, and more is better. They compare only within one round.",
    "A score is the same result in bits a letter, and lower is better.",
    "In a class's workbook, the Pupils sheet's Points are the class leaderboard's, earned by places.",
    "Once a round has ended, points and scores include a charge for the letters not reached.",
    "In the room against the machine, voting on half of the letters counts as finishing.",
    "In the curve and the codec each pupil has different questions, so there is completion and no score.",
    "An empty cell under a round, lesson or homework means that the pupil did not start.",
    "A pupil's completion counts only what the class did while they were in it.",
    "Names are the teacher's private labels. Do not show this workbook to the class.",
)


class _Column(NamedTuple):
    heading: str
    width: int = 11
    number_format: str = "General"


def _share(heading: str) -> _Column:
    return _Column(heading, 13, "0%")


def _bits(heading: str) -> _Column:
    return _Column(heading, 13, "0.00")


class _Sheet(NamedTuple):
    name: str
    columns: Sequence[_Column]
    rows: Iterable[Sequence[Cell]]


_WHO = (_Column("Name", 26), _Column("Nickname", 22), _Column("Student ID", 14))
_TOTALS = (*_WHO, _share("Completion"), _Column("Rounds finished"), _Column("Rounds started"))
_WHEN = (
    *(_Column("Plan", 28), _Column("Kind"), _Column("Date", 12, "yyyy-mm-dd")),
    *(_Column("Room in the CSV"), _Column("Round", 8)),
)


def room_workbook(report: RoomReport) -> bytes:
    columns = [_round_column(each) for each in report.rounds]
    scored = [at for at, each in enumerate(report.rounds) if each.format.ranks_players]
    columns += [_Column(f"Round {report.rounds[at].round.number} points") for at in scored]
    rows = (
        [*_totals(row), *map(_headline, report.rounds, row.results)]
        + [_points(row.results[at]) for at in scored]
        for row in report.rows
    )
    return _workbook(_Sheet("Pupils", [*_TOTALS, *columns], rows), [report])


def class_workbook(report: ClassReport, standings: Iterable[ClassStanding]) -> bytes:
    points = {f"p{standing.pupil_id}": standing.points for standing in standings}
    occasions = numbered(f"{each.title}, {each.room.kind}, {each.day}" for each in report.rooms)
    columns = [_share(heading) for heading in occasions]
    rows = (
        [*_totals(row.total), points.get(row.total.person.id)] + [_completion(each) for each in row.by_room]
        for row in report.rows
    )
    return _workbook(_Sheet("Pupils", [*_TOTALS, _Column("Points"), *columns], rows), report.rooms)


def _round_column(report: RoundReport) -> _Column:
    name = f"Round {report.round.number}"
    if report.format.is_vote:
        return _Column(f"{name} votes right")
    return _share(f"{name} completion") if report.format.is_scripted else _bits(f"{name} bits a letter")


def _who(person: Person) -> list[Cell]:
    return [person.name, person.nickname, person.student_id]


def _when(room: RoomReport, report: RoundReport) -> list[Cell]:
    return [room.title, room.room.kind, room.day, room.room.pk, report.round.number]


def _totals(row: Row) -> list[Cell]:
    return [*_who(row.person), row.completion if row.results else None, row.finished, row.started]


def _completion(row: Row | None) -> Cell:
    if row is None:
        return "not in class"
    return row.completion if row.started else None


def _points(result: Part | None) -> Cell:
    return result.points if result else None


def _headline(report: RoundReport, result: Part | None) -> Cell:
    """Empty only for someone who did not start."""
    if result is None:
        return None
    if report.format.is_vote:
        return result.votes_right
    if report.format.is_scripted:
        return result.completion
    return "started" if result.score is None else result.score


def _results(rooms: Sequence[RoomReport]) -> _Sheet:
    columns = (
        *(*_WHO, _Column("Id in the CSV"), *_WHEN, _share("Completion"), _bits("Bits a letter")),
        *(_Column("Place"), _Column("Guesses"), _Column("Votes"), _Column("Votes right"), _Column("Team")),
        _Column("Points"),
    )
    rows = (
        (
            *(*_who(row.person), row.person.id, *_when(room, each)),
            *(result.completion, result.score, result.place, result.guesses),
            *(result.done if each.format.is_vote else None, result.votes_right, result.team),
            result.points,
        )
        for room in rooms
        for row in room.rows
        for each, result in zip(room.rounds, row.results, strict=True)
        if result
    )
    return _Sheet("Results", columns, rows)


def _rounds(rooms: Sequence[RoomReport]) -> _Sheet:
    columns = (
        *(*_WHEN, _Column("Format", 28), _Column("Mode"), _Column("From", 32), _Column("State")),
        *(_Column("Started"), _Column("Finished"), _bits("Median or room's bits a letter")),
        _Column("Median or room's points", 13),
    )
    rows = (
        (
            *(*_when(room, each), each.format.name, MODES[each.round.mode].name, each.source),
            *("ended" if each.round.closed_at else "in play", len(each.results), each.finishers, each.score),
            each.points,
        )
        for room in rooms
        for each in room.rounds
    )
    return _Sheet("Rounds", columns, rows)


def _workbook(first: _Sheet, rooms: Sequence[RoomReport]) -> bytes:
    notes = _Sheet("Notes", [_Column("How to read this", 100)], ([note] for note in _NOTES))
    output = BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        for sheet in (first, _results(rooms), _rounds(rooms), notes):
            _add_sheet(book, sheet)
    return output.getvalue()


def _add_sheet(book: Any, sheet: _Sheet) -> None:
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
