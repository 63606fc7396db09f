"""Queries that are turned into SQL once. Building one costs Django several times what running it does."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Func, IntegerField, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

_LIST = "<list {}>"  # In the SQL, until the length of that argument is known.


class _Blank(Expression):
    """Stands for one argument while the query is built."""

    def __init__(self, index: int, kind: type) -> None:
        super().__init__(Field())
        self.index, self.kind = index, kind

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return _LIST.format(self.index) if self.kind is list else "%s", (self,)


class Prepared(Generic[P, Row]):
    """Decorates a function that builds a QuerySet of one model's rows, so that calling it gives them afresh.

    Positional arguments are values for filters: ids, strings, times, or lists for `filter(x__in=…)`.
    The function sees a blank for each, unless it is None. Keyword arguments shape the query, and the function
    runs once for each combination. So it must not read the clock or the database.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., Any] = build
        self._statement: Callable[..., Any] = lru_cache(maxsize=256)(self._write_statement)

    def __call__(self, *values: P.args, **shape: P.kwargs) -> list[Row]:
        kinds = tuple(None if value is None else type(value) for value in values)
        model, sql, params = self._statement(kinds, **shape)
        return self._rows(model, *_filled_in(sql, params, values))

    def first(self, *values: P.args, **shape: P.kwargs) -> Row | None:
        """The function does its own ordering and slicing."""
        return next(iter(self(*values, **shape)), None)

    def _write_statement(self, kinds: tuple[type | None, ...], **shape: Hashable) -> tuple[Any, str, Any]:
        built = self._build(*(kind and _Blank(index, kind) for index, kind in enumerate(kinds)), **shape)
        return built.model, *built.query.sql_with_params()

    def _rows(self, model: Any, sql: str, params: list[Any]) -> list[Row]:
        return list(model.objects.raw(sql, params))


class PreparedValues(Prepared[P, Row]):
    """The same for a `values_list` with no JSON in it. A single column comes flat."""

    def _rows(self, model: Any, sql: str, params: list[Any]) -> list[Row]:
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            return [row if len(row) > 1 else row[0] for row in cursor.fetchall()]


def _filled_in(sql: str, params: Sequence[Any], values: Sequence[Any]) -> tuple[str, list[Any]]:
    filled: list[Any] = []
    for param in params:
        if not isinstance(param, _Blank):
            filled.append(param)
        elif param.kind is list:
            blanks = ", ".join(["%s"] * len(values[param.index])) or "NULL"
            sql = sql.replace(_LIST.format(param.index), blanks)
            filled += values[param.index]
        else:
            filled.append(values[param.index])
    return sql, filled


def any_of(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    """In place of `exists`: one row, or none."""
    return rows.order_by().values_list("pk")[:1]


def count_of(rows: QuerySet[Any]) -> QuerySet[Any, int]:
    """In place of `count`: one row, which is the number."""
    return rows.order_by().values_list(Func(template="COUNT(*)", output_field=IntegerField()), flat=True)
