from tests.accounts.conftest import committed_database, quick_hashing  # noqa: F401
from tests.lab.conftest import ngrams  # noqa: F401
