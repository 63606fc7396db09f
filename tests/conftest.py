"""Django for every test, on a throwaway PostgreSQL cluster that starts when a test first needs it."""

import gc
import os
import pickle
import subprocess
from pathlib import Path

import hypothesis
import pytest
from django.conf import settings
from django.test import TransactionTestCase
from filelock import FileLock

from corpora.starter.selection import select_starter_texts
from guessgame.database.url import django_connection_settings
from guessgame.postgres.sharing import shared_cluster
from tests.support.emptying import empty_database
from tests.support.gpt2_fixture import gpt2, gpt2_folder  # noqa: F401
from tests.support.live_site import LiveSite
from tests.support.smollm2_fixture import smollm2, smollm2_folder  # noqa: F401
from tests.support.unwrapping import pages_unwrapped  # noqa: F401

hypothesis.settings.load_profile("ci")  # Seeded, and with no deadline, on every machine.

# Begun first, so that no parallel worker is left with one at the end while the others stand idle.
LONG_FILES = (
    "test_every_page",
    "test_league_season",
    "test_sent_twice",
    "test_lesson_languages",
    "test_on_the_server",
    "test_lesson",
    "test_gpt2_play",
    "test_wheel",
    "test_worker",
    "test_faults",
)


def pytest_collection_finish():
    """Going over every imported module again and again took a fifteenth of these tests' time."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in LONG_FILES)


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

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: empty_database())
        yield


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Gives the path that `make` has filled. Of parallel workers, the first to ask makes it for all.

    GUESSGAME_TEST_CACHE names a folder that keeps these from one run to the next.
    """
    base = tmp_path_factory.getbasetemp()
    folder = Path(os.environ.get("GUESSGAME_TEST_CACHE") or (base if worker_id == "master" else base.parent))

    def path_of(name, make):
        path = folder / name
        with FileLock(f"{path}.lock"):
            if not path.exists():
                make(path)
        return path

    return path_of


@pytest.fixture(scope="session")
def started_directory(made_once):
    """Gives a new data directory by its name. Where it can be copied, it has had its first start."""

    def make(name):
        directory = settings.DATA_DIR / name

        def start_once(kept):
            with LiveSite(directory) as first:
                first.start()
            subprocess.run(["cp", "-a", directory, kept], check=True)  # The cluster's files keep their owner.

        if os.name == "posix":
            kept = made_once("first start", start_once)
            if not directory.exists():
                subprocess.run(["cp", "-a", kept, directory], check=True)
        return directory

    return make


@pytest.fixture(scope="session")
def live_site(started_directory):
    """A running server with the starter corpora, shared by every test that asks for it."""
    with LiveSite(started_directory("live site")) as site:
        yield site.start()


@pytest.fixture(scope="session")
def starter(made_once):
    kept = made_once("starter", lambda path: path.write_bytes(pickle.dumps(select_starter_texts())))
    return pickle.loads(kept.read_bytes())
