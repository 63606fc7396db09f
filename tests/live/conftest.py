from tests.lab.conftest import ngrams  # noqa: F401
from tests.support.database import ada, bob, committed_database  # noqa: F401
