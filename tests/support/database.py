import pytest

from games.live.allowance import allowance_of
from games.live.writer import vote_writer, writer
from tests.support.world import Visitor, forget_puzzles


@pytest.fixture(autouse=True)
def committed_database(transactional_db, settings, monkeypatch):
    """The writer has its own connection, so nothing here can run inside a test transaction."""
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setattr("games.live.allowance.MESSAGES_A_SECOND", 1e9)
    yield
    writer.disconnect()
    vote_writer.disconnect()
    forget_puzzles()
    allowance_of.cache_clear()


@pytest.fixture
def ada():
    return Visitor()


@pytest.fixture
def bob():
    return Visitor()


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
