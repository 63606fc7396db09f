"""All that deleting a class would lose, from every feature."""

from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_safe

from games.arena.exports.workbook import arena_workbook
from games.arena.queries.board import board_of
from games.classroom.exports.guesses_csv import guesses_csv
from games.classroom.exports.workbook import class_workbook
from games.classroom.queries.classes import class_standings
from games.classroom.queries.reports import class_report
from games.classroom.views.access import own_class
from games.shared.downloads import streamed, zipped


@require_safe
def download(request: HttpRequest, class_id: int) -> StreamingHttpResponse:
    school_class = own_class(request, class_id)

    def archive() -> Iterator[bytes]:
        report = class_report(school_class)
        workbooks = {"class.xlsx": [class_workbook(report, class_standings(class_id))]}
        for number, arena in enumerate(school_class.arenas.order_by("pk"), start=1):
            workbooks[f"arena-{number}.xlsx"] = [arena_workbook(board_of(arena))]
        yield from zipped({**workbooks, "guesses.csv": guesses_csv(report.rooms)})

    return streamed(archive(), school_class.name, "zip")
