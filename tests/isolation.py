"""Keeps tests away from the developer's own data, whatever their environment says.

A plugin and not a conftest, because pytest-django reads the settings before any conftest is loaded.
"""

import os
import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    """Runs in each xdist worker too, so each has its own data directory and cluster."""
    for name in list(os.environ):
        if name in ("DATABASE_URL", "REDIS_URL") or (
            name.startswith("GUESSGAME_") and not name.startswith("GUESSGAME_TEST_")
        ):
            del os.environ[name]
    data_directory = Path(tempfile.mkdtemp(prefix="guessgame-tests-"))
    data_directory.chmod(0o711)
    early_config.add_cleanup(lambda: shutil.rmtree(data_directory))
    os.environ["GUESSGAME_DATA_DIR"] = str(data_directory)
    os.environ["GUESSGAME_LIBRARY_DIR"] = str(data_directory / "no library")  # So that nothing downloads it.
    os.environ["GUESSGAME_TIME_ZONE"] = "UTC"
    os.environ["GUESSGAME_PEOPLE_PER_ADDRESS"] = "100000"  # Every test's visitors come from 127.0.0.1.
    os.environ["DJANGO_SETTINGS_MODULE"] = "guessgame.settings"
