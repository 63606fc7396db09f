import pytest

from tests.support.account_steps import PASSWORD
from tests.support.database import (  # noqa: F401
    ada,
    bob,
    committed_database,
    quick_hashing,
)
from tests.support.teacher import Teacher


@pytest.fixture
def teacher():
    return Teacher("Ms Moore", PASSWORD)


@pytest.fixture
def school_class(teacher):
    return teacher.school_class
