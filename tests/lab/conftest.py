import pytest

from corpora.starter.ngrams import save_starter_ngrams


@pytest.fixture(scope="session")
def ngrams(starter):
    """For tests that open lab pages in this process. A live site saves its own."""
    save_starter_ngrams(starter.training_text)
