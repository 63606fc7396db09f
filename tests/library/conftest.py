import pytest

from corpora.library.selections import SELECTIONS, Selection
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, GERMAN
from tests.support.library import Mirror, entry_of, stories, zipped


@pytest.fixture
def mirror(monkeypatch):
    with Mirror() as server:
        monkeypatch.delenv("GUESSGAME_LIBRARY_DIR")
        monkeypatch.setenv("GUESSGAME_LIBRARY_URL", server.url)
        yield server


@pytest.fixture
def small_library(monkeypatch, mirror):
    """In place of the catalogue: tales and yarns, which share some stories, and maerchen in German."""
    sources = {
        "tales": (ENGLISH, stories(ENGLISH, slice(0, 40))),
        "yarns": (ENGLISH, stories(ENGLISH, slice(20, 60))),
        "maerchen": (GERMAN, stories(GERMAN)),
    }
    entries = {name: entry_of(name, *source) for name, source in sources.items()}
    for name, (_, files) in sources.items():
        mirror.archives[name] = zipped(files | {"cover.png": b"Never read."})
        monkeypatch.setitem(SELECTIONS, name, Selection(layout="storybooks", source="A Publisher"))
    monkeypatch.setattr("corpora.library.catalogue.CATALOGUE", tuple(entries.values()))
    english = fold(b" ".join(stories(ENGLISH, slice(0, 100)).values()).decode(), ENGLISH)
    monkeypatch.setattr("corpora.imports.training.cached_training_text", lambda: english)
    return entries
