"""Deleting a class on its date. With no e-mail, only a running server can warn, so the date waits for one."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from corpora.errors import Refusal
from games.accounts.models import DeletionWarning, SchoolClass
from games.classroom.actions.deleting import delete_class
from games.classroom.queries.deletion_dates import LEAST_NOTICE, earliest_deletion, soon_deleted
from games.shared.locks import lock_all, locked

# A teacher's laptop that serves one lesson a week still gets to the date.
_LONGEST_SILENCE = timedelta(days=7)


@transaction.atomic
def set_deletion_date(school_class: SchoolClass, delete_on: date | None) -> None:
    if delete_on == locked(SchoolClass, school_class.pk).delete_on:
        return
    if delete_on and delete_on < earliest_deletion():
        raise Refusal(
            "Choose {date} or later, so that there is time for a warning.",
            date=date_format(earliest_deletion()),
        )
    SchoolClass.objects.filter(pk=school_class.pk).update(delete_on=delete_on)
    DeletionWarning.objects.filter(school_class=school_class).delete()
    _warn_or_delete(school_class.pk)


def delete_classes_that_are_due() -> None:
    for class_id in soon_deleted(SchoolClass.objects.all()).values_list("pk", flat=True):
        _warn_or_delete(class_id)


@transaction.atomic
def _warn_or_delete(class_id: int) -> None:
    this_class, today = SchoolClass.objects.filter(pk=class_id), timezone.localdate()
    lock_all(this_class)
    if not (school_class := soon_deleted(this_class).first()):
        return
    unbroken = DeletionWarning.objects.filter(school_class=class_id, checked_on__gte=today - _LONGEST_SILENCE)
    began_on = unbroken.values_list("began_on", flat=True).first() or today
    assert school_class.delete_on
    delete_on = max(school_class.delete_on, began_on + LEAST_NOTICE)
    if delete_on <= today:
        delete_class(school_class)
        return
    this_class.update(delete_on=delete_on)
    DeletionWarning.objects.update_or_create(
        school_class=school_class, defaults={"began_on": began_on, "checked_on": today}
    )
