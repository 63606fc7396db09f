from tests.support.database import ada, bob, committed_database, quick_hashing  # noqa: F401
from tests.texts.conftest import operator, teacher  # noqa: F401
