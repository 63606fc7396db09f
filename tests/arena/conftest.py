from tests.support.database import ada, bob, committed_database  # noqa: F401
