"""Django for every test, on a throwaway PostgreSQL cluster that starts when a test first needs it."""

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import TransactionTestCase

from corpora.starter.selection import select_starter_texts
from guessgame.database.url import django_connection_settings
from guessgame.postgres.sharing import shared_cluster
from tests.gpt2_fixture import gpt2, gpt2_folder  # noqa: F401
from tests.live_site import LiveSite

KEPT_BETWEEN_TESTS = {"django_migrations", "django_content_type", "auth_permission"}


@pytest.fixture(scope="session")
def cluster_url():
    with shared_cluster(settings.DATA_DIR) as url:
        yield url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(cluster_url):
    """Replaces pytest-django's fixture, which runs just before it creates the test database."""
    settings.DATABASES["default"].update(django_connection_settings(cluster_url, pool=settings.DATABASE_POOL))


@pytest.fixture(scope="session", autouse=True)
def quick_emptying():
    """After each test that commits, Django spends half a second on truncating and on new permissions."""

    def delete_rows(_test_case):
        tables = set(connection.introspection.table_names()) - KEPT_BETWEEN_TESTS
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # No foreign keys, so any order.
            cursor.execute(";".join(f"DELETE FROM {table}" for table in tables))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_rows)
        yield


@pytest.fixture(scope="session")
def live_site():
    """A running server with the starter corpora, shared by every test that asks for it."""
    with LiveSite(settings.DATA_DIR / "live site") as site:
        yield site.start()


@pytest.fixture(scope="session")
def starter():
    return select_starter_texts()
