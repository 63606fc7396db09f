"""Reads of the import queue."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from corpora.models import Import, Passage

LONGEST_TRY = timedelta(minutes=4)


def own_imports(owner_id: int) -> QuerySet[Import]:
    return Import.objects.filter(owner=owner_id).defer("content").order_by("created_at")


def imports_are_waiting() -> bool:
    return Import.objects.filter(is_over=False).exists()


def importer_has_stalled() -> bool:
    """Something is waiting, and nothing has moved for longer than any try may take."""
    lately = Now() - LONGEST_TRY - timedelta(minutes=1)
    return imports_are_waiting() and not Import.objects.filter(progressed_at__gt=lately).exists()


def passages_imported_by(owner_id: int | None, language_code: str) -> QuerySet[Passage]:
    """With no owner, those that the operator added."""
    return Passage.objects.filter(
        corpus__owner=owner_id,
        corpus__language=language_code,
        corpus__origin="",
        corpus__is_deleted=False,
    )
