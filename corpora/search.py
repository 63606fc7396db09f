"""A search that ignores case in every alphabet. PostgreSQL's own folds only ASCII under the C locale."""

from typing import Any

from django.db.models import CharField, Lookup, TextField

_APOSTROPHES = {"’": "'"}


@CharField.register_lookup
@TextField.register_lookup
class Mentions(Lookup):
    lookup_name = "mentions"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = self.process_lhs(compiler, connection)
        wanted = str(self.rhs).lower().translate(str.maketrans(_APOSTROPHES))
        # Only the letters that are sought need folding.
        folds = {letter.upper(): letter for letter in wanted if len(letter.upper()) == 1} | _APOSTROPHES
        sql = f"strpos(translate({column}, %s, %s), %s) > 0"
        return sql, (*parameters, "".join(folds), "".join(folds.values()), wanted)


def in_any_case(*fields: str) -> tuple[str, ...]:
    """For an admin's `search_fields`."""
    return tuple(f"{field}__{Mentions.lookup_name}" for field in fields)
