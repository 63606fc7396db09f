"""A teacher's reports, and their downloads."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts.access import teacher
from games.classroom.exports.gradebook_csv import canvas_csv, gradebook_csv
from games.classroom.exports.guesses_csv import guesses_csv
from games.classroom.exports.workbook import class_workbook, room_workbook
from games.classroom.queries.classes import class_standings
from games.classroom.queries.report_tables import RoomReport
from games.classroom.queries.reports import class_report, reported_rooms, room_report
from games.classroom.views.access import own_class
from games.shared.downloads import download, streamed


@require_safe
def of_room(request: HttpRequest, room_id: int) -> HttpResponse:
    return render(request, "classroom/reports/room.html", {"report": _own_report(request, room_id)})


@require_safe
def workbook_of_room(request: HttpRequest, room_id: int) -> HttpResponse:
    report = _own_report(request, room_id)
    return download(room_workbook(report), _dated(report), "xlsx")


@require_safe
def guesses_of_room(request: HttpRequest, room_id: int) -> StreamingHttpResponse:
    report = _own_report(request, room_id)
    return streamed(guesses_csv([report]), f"{_dated(report)} guesses", "csv")  # Not translated.


@require_safe
def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    context = {"school_class": school_class, "report": class_report(school_class)}
    return render(request, "classroom/reports/class.html", context)


@require_safe
def workbook_of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    workbook = class_workbook(class_report(school_class), class_standings(class_id))
    return download(workbook, school_class.name, "xlsx")


@require_safe
def gradebook_of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    write, name = (
        (canvas_csv, "canvas") if request.GET.get("layout") == "canvas" else (gradebook_csv, "gradebook")
    )
    return download(write(class_report(school_class)), f"{school_class.name} {name}", "csv")


def _own_report(request: HttpRequest, room_id: int) -> RoomReport:
    return room_report(get_object_or_404(reported_rooms(teacher(request)), pk=room_id))


def _dated(report: RoomReport) -> str:
    return f"{report.title} {report.room.kind} {report.day}"
