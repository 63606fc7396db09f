from contextlib import contextmanager

import psycopg
from django.db import connection


@contextmanager
def holding(model, pk):
    """Lock a row from another connection, until that commits."""
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute(f"SELECT FROM {model._meta.db_table} WHERE id = %s FOR NO KEY UPDATE", [pk])
        yield other
