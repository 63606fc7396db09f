"""Grades that are to be sent, and what became of them."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.lms.queries.work import Work, work_of
from games.lms.troubles import Problem, Trouble
from games.models import LmsCourse, LmsGrade


class Row(NamedTuple):
    name: str
    grade: LmsGrade
    trouble: Trouble | None


class Column(NamedTuple):
    work: Work
    takes_grades: bool
    rows: list[Row]


def shown_grades() -> QuerySet[LmsGrade]:
    return LmsGrade.objects.filter(pupil__removed_at=None)


def due_grades() -> QuerySet[LmsGrade]:
    return shown_grades().filter(due_at__lte=timezone.now())


def columns_of(course: LmsCourse) -> list[Column]:
    """The latest assignment first, and in each, the failures."""
    columns = []
    for assignment in course.assignments.select_related("room__plan", "arena").order_by("-pk"):
        grades = shown_grades().filter(assignment=assignment).select_related("pupil__player")
        rows = sorted(map(_row, grades), key=lambda row: (not row.trouble, row.name.casefold()))
        columns.append(Column(work_of(assignment), bool(assignment.line_item), rows))
    return columns


def _row(grade: LmsGrade) -> Row:
    trouble = Trouble(Problem(grade.problem), grade.problem_detail) if grade.problem else None
    return Row(grade.pupil.label or grade.pupil.player.name, grade, trouble)
