import pytest

from tests.games.conftest import ada, bob, committed_database  # noqa: F401


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
