"""The real SmolLM2, kept beside GPT-2. It is slow to load, so few tests should ask for it."""

import pytest
from threadpoolctl import threadpool_limits

from corpora.machines.smollm2.files import FILES
from corpora.machines.smollm2.predictor import SmolLm2Predictor
from tests.support import gpt2_fixture

CACHE = gpt2_fixture.CACHE.with_name("smollm2")


@pytest.fixture(scope="session")
def smollm2_folder():
    return FILES.folder(CACHE)


@pytest.fixture(scope="session")
def smollm2(smollm2_folder):
    with threadpool_limits(1):  # As in the worker.
        yield SmolLm2Predictor.load(smollm2_folder)
