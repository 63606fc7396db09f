from django.db import connection, transaction

KEPT = {"django_migrations", "django_content_type", "auth_permission"}


def empty_database(restart_ids=False):
    tables = set(connection.introspection.table_names()) - KEPT
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No foreign keys, so any order.
        cursor.execute(";".join(f"DELETE FROM {table}" for table in tables))
        if restart_ids:
            cursor.execute(
                "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relname <> ALL(%s)",
                [[f"{table}_id_seq" for table in KEPT]],
            )
