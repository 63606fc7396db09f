import pytest

from tests.accounts.conftest import quick_hashing  # noqa: F401
from tests.accounts.steps import PASSWORD
from tests.games.conftest import ada, bob, committed_database  # noqa: F401
from tests.games.teacher import Teacher


@pytest.fixture
def teacher():
    return Teacher("Ms Moore", PASSWORD)


@pytest.fixture
def school_class(teacher):
    return teacher.school_class
