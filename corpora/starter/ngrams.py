"""The starter training text, its counts and its n-grams, saved so that a web process need only map them.

The text shares no phrase with any starter passage. It is not filtered for rude words.
"""

import shutil
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from django.conf import settings
from filelock import FileLock
from numpy.typing import NDArray
from pydantic import TypeAdapter

from corpora.machines.census import Census, take_census
from corpora.machines.ngram import NgramPredictor
from corpora.machines.registry import LETTER_NGRAMS
from corpora.text.languages import ENGLISH

_VERSION = version("shannon-guessing-game")
_LONGEST_ORDER = max(machine.order for machine in LETTER_NGRAMS.values())


class NgramsMissingError(Exception):
    """They are saved with the starter passages, or else in the background when a server starts."""


def starter_ngrams_saved() -> bool:
    return NgramPredictor.is_saved(_folder(), _LONGEST_ORDER)


def save_starter_ngrams(training_text: str) -> None:
    """Safe to repeat, to interrupt and to run twice at once."""
    with FileLock(settings.DATA_DIR / "ngrams.lock"):
        if starter_ngrams_saved():
            return
        unfinished = settings.DATA_DIR / "ngrams.part"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        (unfinished / "text").write_text(training_text, "ascii")
        (unfinished / "census").write_bytes(
            TypeAdapter(Census).dump_json(take_census(training_text, ENGLISH))
        )
        for order in range(1, _LONGEST_ORDER + 1):
            NgramPredictor(training_text, order, ENGLISH).save(unfinished)
        shutil.rmtree(_folder(), ignore_errors=True)  # Saved before a longer n-gram was registered.
        unfinished.rename(_folder())


@cache
def starter_ngram(order: int) -> NgramPredictor:
    return NgramPredictor.mapped(_saved_folder(), order, ENGLISH)


@cache
def starter_census() -> Census:
    return TypeAdapter(Census).validate_json((_saved_folder() / "census").read_bytes())


def starter_text_length() -> int:
    return len(_text())


def starter_text(start: int, length: int) -> str:
    return _text()[start : start + length].tobytes().decode("ascii")


@cache
def _text() -> NDArray[np.uint8]:
    return np.memmap(_saved_folder() / "text", np.uint8, "r")


def _saved_folder() -> Path:
    if not starter_ngrams_saved():
        raise NgramsMissingError
    return _folder()


def _folder() -> Path:
    return Path(settings.DATA_DIR, f"ngrams-{_VERSION}")
