"""Django for every test, on a throwaway PostgreSQL cluster that starts when a test first needs it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django
import pytest
from django.conf import settings

from guessgame.database_url import django_connection_settings
from guessgame.postgres.sharing import shared_cluster
from tests.live_site import LiveSite


def _set_up_django():
    """On import, since other folders' conftest files import models before any hook runs."""
    # Whatever the developer has set, tests never touch their data. Each xdist worker gets its own.
    for name in list(os.environ):
        if name == "DATABASE_URL" or (name.startswith("GUESSGAME_") and name != "GUESSGAME_TEST_BROWSER"):
            del os.environ[name]
    data_directory = Path(tempfile.mkdtemp(prefix="guessgame-tests-"))
    data_directory.chmod(0o711)
    atexit.register(shutil.rmtree, data_directory)
    os.environ["GUESSGAME_DATA_DIR"] = str(data_directory)
    os.environ["GUESSGAME_TIME_ZONE"] = "UTC"
    os.environ["DJANGO_SETTINGS_MODULE"] = "guessgame.settings"
    django.setup()


_set_up_django()


@pytest.fixture(scope="session")
def cluster_url():
    with shared_cluster(settings.DATA_DIR) as url:
        yield url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(cluster_url):
    """Replaces pytest-django's fixture, which runs just before it creates the test database."""
    settings.DATABASES["default"].update(django_connection_settings(cluster_url, pool=settings.DATABASE_POOL))


@pytest.fixture(scope="session")
def live_site():
    """A running server with the starter corpora, shared by every test that asks for it."""
    with LiveSite(settings.DATA_DIR / "live site") as site:
        yield site.start()
