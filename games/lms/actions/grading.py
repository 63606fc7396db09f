"""Noting what pupils have completed, so that it is sent."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Pupil, SchoolClass
from games.lms.queries.completion import NOTHING, assignments_to_check, completion_of, launched_pupils
from games.models import LmsAssignment, LmsGrade
from games.shared.locks import lock_all, locking


def note_completion() -> None:
    for assignment_id, class_id in assignments_to_check().values_list("pk", "course__school_class"):
        _note(assignment_id, class_id)


def try_again(school_class: SchoolClass) -> None:
    """What the gradebook has taken is not sent again, since a teacher may have changed it there."""
    assignments = LmsAssignment.objects.filter(course__school_class=school_class)
    assignments.update(checked_at=None)
    failed = LmsGrade.objects.filter(assignment__in=assignments).exclude(problem="")
    failed.update(due_at=timezone.now(), tries=0, problem="")


@transaction.atomic
def _note(assignment_id: int, class_id: int) -> None:
    lock_all(SchoolClass.objects.filter(pk=class_id))
    if (assignment := locking(LmsAssignment.objects.filter(pk=assignment_id)).first()) is None:
        return
    now = timezone.now()
    out_of, completion = completion_of(assignment)
    grades = {grade.identity_id: grade for grade in assignment.grades.all()}
    for identity_id, pupil in launched_pupils(assignment.course):
        done, done_at = completion.get(pupil.main_id, NOTHING)
        if _is_news(grades.get(identity_id), pupil, done, out_of):
            news = {"pupil": pupil, "done": done, "out_of": out_of, "done_at": done_at}
            assignment.grades.update_or_create(
                identity_id=identity_id, defaults=news | {"due_at": now, "tries": 0}
            )
    LmsAssignment.objects.filter(pk=assignment_id).update(checked_at=now)


def _is_news(grade: LmsGrade | None, pupil: Pupil, done: int, out_of: int) -> bool:
    if grade is None:
        return done > 0  # Someone who has done nothing gets no grade, rather than a nought.
    if grade.pupil_id != pupil.pk:
        return done >= grade.done  # Leaving the class and coming back to an empty place loses no grade.
    return (grade.done, grade.out_of) != (done, out_of)
