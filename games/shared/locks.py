"""Row locks, which last until the transaction ends.

To rule out deadlock they are taken in one order, and within a table by id:
LMS platform, class, plan, rooms, attempts, rounds, pars, players, machines' ratings.
Writing a row locks it too. So whatever changes a room's seats or rounds locks the room first.
"""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from corpora.prepared import Prepared

M = TypeVar("M", bound=Model)


def locking(
    rows: QuerySet[M], against_new_references: bool = False, skip_locked: bool = False
) -> QuerySet[M]:
    """The same rows, locked once they are read."""
    return rows.select_for_update(
        of=["self"], no_key=not against_new_references, skip_locked=skip_locked
    ).order_by("pk")


def locked(model: type[M], pk: object) -> M:
    """The row as it now is."""
    row: M | None = _locked.first(pk, model=model)
    if row is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return row


@Prepared
def _locked(pk: object, *, model: type[Model]) -> QuerySet[Any]:
    return locking(model._default_manager.filter(pk=pk))


def lock_all(rows: QuerySet[M], against_new_references: bool = False) -> list[Any]:
    """Gives their ids."""
    return list(locking(rows, against_new_references).values_list("pk", flat=True))
