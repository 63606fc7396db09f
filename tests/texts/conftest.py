import pytest

from games.accounts.models import Player
from tests.support.database import ada, committed_database  # noqa: F401
from tests.support.teacher import Teacher


@pytest.fixture
def teacher():
    return Teacher("Ms Moore")


@pytest.fixture
def operator():
    operator = Teacher("The Operator")
    Player.objects.filter(pk=operator.player.pk).update(is_staff=True, is_superuser=True)
    return operator.http
