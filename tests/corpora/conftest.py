import pytest

from corpora.starter import selection


@pytest.fixture
def use_selection(monkeypatch):
    """Cutting the books takes seconds, so it is done once and handed to the code under test."""

    def use(chosen):
        monkeypatch.setattr(selection, "select_starter_texts", lambda progress=None: chosen)

    return use
