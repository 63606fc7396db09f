import pytest

from tests.games.conftest import ada, committed_database  # noqa: F401
from tests.lessons.planning import Teacher


@pytest.fixture
def teacher():
    return Teacher("Ms Moore")
