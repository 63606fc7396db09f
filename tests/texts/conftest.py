import pytest

from tests.games.conftest import ada, committed_database  # noqa: F401
from tests.games.teacher import Teacher


@pytest.fixture
def teacher():
    return Teacher("Ms Moore")
