"""Queries that are turned into SQL once. Building one costs Django several times what running it does."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, Func, IntegerField, QuerySet
from psycopg.sql import Literal

P = ParamSpec("P")
Row = TypeVar("Row")

_LIST = "<list {}>"  # In the SQL, until the length of that argument is known.


class _Blank(Expression):
    """Stands for one argument while the query is built."""

    def __init__(self, index: int, kind: type) -> None:
        super().__init__(Field())
        self.index, self.kind = index, kind

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[P, Row]):
    """Decorates a function that builds a QuerySet, so that calling it gives the rows, read afresh.

    Positional arguments are values for filters: ids, strings, times, or lists for `filter(x__in=…)`.
    The function sees a blank for each, unless it is None. Keyword arguments shape the query, and the function
    runs once for each combination. So it must not read the clock or the database. Its `select_related` may
    follow one chain of keys, none of them null.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., Any] = build
        self._statement: Callable[..., Any] = lru_cache(maxsize=256)(self._write_statement)

    def __call__(self, *values: P.args, **shape: P.kwargs) -> list[Row]:
        kinds = tuple(None if value is None else type(value) for value in values)
        sql, blanks, read_row = self._statement(kinds, **shape)
        with _preparing_cursor() as cursor:
            cursor.execute(*_filled_in(sql, blanks, values))
            return list(map(read_row, cursor.fetchall()))

    def first(self, *values: P.args, **shape: P.kwargs) -> Row | None:
        """The function does its own ordering and slicing."""
        return next(iter(self(*values, **shape)), None)

    def _write_statement(self, kinds: tuple[type | None, ...], **shape: Hashable) -> tuple[str, Any, Any]:
        built = self._build(*(kind and _Blank(index, kind) for index, kind in enumerate(kinds)), **shape)
        sql, params = built.query.sql_with_params()
        blanks = [each for each in params if isinstance(each, _Blank)]
        return _with_constants(sql, params), blanks, self._row_reader(built)

    def _row_reader(self, built: Any) -> Callable[[Any], Row]:
        return _instance_reader(built.model, built.query.select_related or {})


class PreparedValues(Prepared[P, Row]):
    """The same for a `values_list` with no JSON in it. A single column comes flat."""

    def _row_reader(self, built: Any) -> Callable[[Any], Row]:
        return lambda row: row if len(row) > 1 else row[0]


def _preparing_cursor() -> CursorWrapper:
    """Django's usual cursor writes the values into the SQL, so PostgreSQL has to plan it every time."""
    connection.ensure_connection()
    driver = connection.connection
    usual, driver.cursor_factory = driver.cursor_factory, psycopg.Cursor
    try:
        return connection.cursor()
    finally:
        driver.cursor_factory = usual


def _instance_reader(model: Any, chain: dict[str, Any]) -> Callable[[Sequence[Any]], Any]:
    """For a row that holds the model's columns, and then those of the models along the chain."""
    assert len(chain) <= 1
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    encoded = [(at, field) for at, field in enumerate(fields) if hasattr(field, "from_db_value")]
    related = [
        (name, _instance_reader(model._meta.get_field(name).related_model, rest))
        for name, rest in chain.items()
    ]

    def read(row: Sequence[Any]) -> Any:
        values = list(row[: len(names)])
        for at, field in encoded:
            values[at] = field.from_db_value(values[at], None, connection)
        instance = model.from_db(DEFAULT_DB_ALIAS, names, values)
        for name, read_related in related:
            setattr(instance, name, read_related(row[len(names) :]))
        return instance

    return read


def _with_constants(sql: str, params: Sequence[Any]) -> str:
    """Written in, so that the one plan that PostgreSQL keeps is made for them."""
    connection.ensure_connection()
    written = (
        (_LIST.format(each.index) if each.kind is list else "%s")
        if isinstance(each, _Blank)
        else Literal(each).as_string(connection.connection).replace("%", "%%")
        for each in params
    )
    return sql.replace("%%", "%%%%") % tuple(written)


def _filled_in(sql: str, blanks: Sequence[_Blank], values: Sequence[Any]) -> tuple[str, list[Any]]:
    filled: list[Any] = []
    for blank in blanks:
        value = values[blank.index]
        if blank.kind is list:
            sql = sql.replace(_LIST.format(blank.index), ", ".join(["%s"] * len(value)) or "NULL")
        filled += value if blank.kind is list else [value]
    return sql, filled


def any_of(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    """In place of `exists`: one row, or none."""
    return rows.order_by().values_list("pk")[:1]


def count_of(rows: QuerySet[Any]) -> QuerySet[Any, int]:
    """In place of `count`: one row, which is the number."""
    return rows.order_by().values_list(Func(template="COUNT(*)", output_field=IntegerField()), flat=True)
