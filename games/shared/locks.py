"""Row locks, which last until the transaction ends.

To rule out deadlock they are taken in one order, and within a table by id:
class, plan, rooms, attempts, rounds, pars, players, machines' ratings.
Writing a row locks it too. So whatever changes a room's seats or rounds locks the room first.
"""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def locking(rows: QuerySet[M], against_new_references: bool = False) -> QuerySet[M]:
    """The same rows, locked once they are read."""
    return rows.select_for_update(of=["self"], no_key=not against_new_references).order_by("pk")


def locked(model: type[M], pk: object) -> M:
    """The row as it now is."""
    return locking(model._default_manager.all()).get(pk=pk)


def lock_all(rows: QuerySet[M], against_new_references: bool = False) -> list[Any]:
    """Gives their ids."""
    return list(locking(rows, against_new_references).values_list("pk", flat=True))
