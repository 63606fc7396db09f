import pytest

from tests.games.conftest import ada, bob, committed_database  # noqa: F401
from tests.games.teacher import Teacher
from tests.games.world import make_passage


@pytest.fixture
def passages():
    return [make_passage("open") for _ in range(7)]


@pytest.fixture
def teacher(passages):
    return Teacher("Ms Moore")
