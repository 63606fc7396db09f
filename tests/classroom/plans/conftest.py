import pytest

from tests.support.database import ada, bob, committed_database  # noqa: F401
from tests.support.teacher import Teacher
from tests.support.world import make_passage


@pytest.fixture
def passages():
    return [make_passage("open") for _ in range(7)]


@pytest.fixture
def teacher(passages):
    return Teacher("Ms Moore")
