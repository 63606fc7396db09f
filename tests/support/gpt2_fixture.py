"""The real GPT-2, downloaded once into the user's cache folder and kept for later runs."""

import platformdirs
import pytest
from threadpoolctl import threadpool_limits

from corpora.machines.gpt2.files import FILES
from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.machines.transformer.network import Context, Step

CACHE = platformdirs.user_cache_path("guessgame-tests", appauthor=False) / "gpt2"


@pytest.fixture(scope="session")
def gpt2_folder():
    """Give it to a server as GUESSGAME_MODEL_DIR. Without the model, tests fail and never skip."""
    return FILES.folder(CACHE)


@pytest.fixture(scope="session")
def gpt2(gpt2_folder):
    with threadpool_limits(1):  # As in the worker.
        yield Gpt2Predictor.load(gpt2_folder)


def next_logits(gpt2, tokens):
    """What follows these tokens, read afresh. No start token is added."""
    _, logits = gpt2.network.forward([Step(Context(), tuple(tokens))])
    return logits[0]
