import pytest

from tests.accounts.conftest import quick_hashing  # noqa: F401
from tests.classes.school import new_teacher
from tests.games.conftest import ada, bob, committed_database  # noqa: F401


@pytest.fixture
def teacher():
    return new_teacher("Ms Moore")


@pytest.fixture
def school_class(teacher):
    teacher.http.post("/teach/", {"name": "Year 10"})
    return teacher.player.classes.get()
