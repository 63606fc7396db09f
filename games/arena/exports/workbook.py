"""An arena's results as XLSX."""

from datetime import datetime

from django.utils import timezone

from games.arena.queries.board import Board
from games.arena.queries.figures import Figures
from games.classroom.queries.classes import Member
from games.shared.workbooks import Cell, Column, Sheet, workbook

_NOTES = (
    "Entries has a row for each pupil now in the class. Only a finished final run has a place and figures.",
    "Cross-entropy is in bits a symbol, and lower is better. Its interval is three standard errors each way.",
    "Score prices guess numbers, as a person's score does, so it is the figure to compare with people's.",
    "Programs and machines played the same passages. The class, by hand, played parts of them, or others.",
    "The server sees forecasts, not code. It cannot tell who wrote a program, or whether it knew the text.",
    "Names are your private labels. Do not show this workbook to the class.",
)
_FIGURES = [
    Column(heading, 13, "0.000") for heading in ("Cross-entropy", "Interval from", "Interval to", "Score")
]


def arena_workbook(board: Board) -> bytes:
    places = {row.member.pupil_id: row.place for row in board.programs if row.member}
    entries = Sheet(
        "Entries",
        [
            *(Column("Name", 26), Column("Nickname", 22), Column("Student ID", 14), Column("Place")),
            *(
                Column("Final run", 13),
                Column("Finished", 17, "yyyy-mm-dd hh:mm"),
                Column("Symbols"),
                *_FIGURES,
            ),
        ],
        (
            [each.name, each.nickname, each.student_id, places.get(each.pupil_id), *_final(board, each)]
            for each in board.members
        ),
    )
    others = [
        *((row.machine.name, "The final passages", row.figures) for row in board.rows if row.machine),
        ("The class, by hand", "Openings of some final passages", board.by_hand_here),
        ("The class, by hand", "Those of lessons and homework", board.by_hand_elsewhere),
    ]
    baselines = Sheet(
        "Baselines",
        [Column("Player", 22), Column("Passages", 32), Column("Symbols"), *_FIGURES],
        ([name, where, *_cells(figures)] for name, where, figures in others if figures),
    )
    return workbook([entries, baselines], _NOTES)


def _final(board: Board, member: Member) -> list[Cell]:
    final = board.finals.get(member.pupil_id)
    if final is None:
        return ["not begun"]
    if final.figures is None:
        return ["unfinished", None, final.symbols]
    finished_at: datetime = timezone.localtime(final.run.finished_at).replace(tzinfo=None)
    return ["finished", finished_at, *_cells(final.figures)]


def _cells(figures: Figures) -> list[Cell]:
    bits = figures.cross_entropy
    interval = (bits.upper, bits.interval_low, bits.interval_high) if bits else (None, None, None)
    return [figures.symbols, *interval, figures.score]
