"""Which classes are near the date on which they are deleted."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import SchoolClass

WARNING_PERIOD = timedelta(days=28)
LEAST_NOTICE = timedelta(days=14)


def earliest_deletion() -> date:
    return timezone.localdate() + LEAST_NOTICE


def soon_deleted(classes: QuerySet[SchoolClass]) -> QuerySet[SchoolClass]:
    return classes.filter(delete_on__lte=timezone.localdate() + WARNING_PERIOD).order_by("delete_on")
