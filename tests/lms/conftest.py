import pytest

from tests.support.course import connect
from tests.support.database import committed_database, quick_hashing  # noqa: F401
from tests.support.lms_platform import Platform, key_pair
from tests.support.world import make_passage


@pytest.fixture(autouse=True)
def on_loopback(committed_database, settings, monkeypatch):  # noqa: F811
    settings.ALLOWED_HOSTS = ["testserver"]
    monkeypatch.setattr("games.lms.actions.keys.generate_key_pair", lambda _: key_pair("tool"))


@pytest.fixture
def unregistered():
    with Platform() as platform:
        yield platform


@pytest.fixture
def platform(unregistered):
    connect(unregistered)
    return unregistered


@pytest.fixture
def passages():
    for _ in range(4):
        make_passage("open")
