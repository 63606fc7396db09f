"""The starter training text, kept on disk: working it out takes longer than all the rest of an import."""

from importlib.metadata import version

from django.conf import settings

from corpora.starter.selection import starter_training_text


def cached_training_text() -> str:
    path = settings.DATA_DIR / f"training-text-{version('shannon-guessing-game')}.txt"
    if not path.exists():
        # Renamed into place, so that a kill leaves no half of it. Imports take turns, so one name will do.
        unfinished = path.with_suffix(".part")
        unfinished.write_text(starter_training_text(), "utf-8")
        unfinished.replace(path)
    return str(path.read_text("utf-8"))
