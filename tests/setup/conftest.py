import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.setup.processes import CHECKOUT
from tests.support.live_site import GUESSGAME, PATIENCE_SECONDS


@pytest.fixture(scope="module")
def open_directory():
    """A directory that every user can pass through, unlike pytest's own."""
    path = Path(tempfile.mkdtemp(prefix="guessgame set-up "))
    path.chmod(0o755)
    yield path
    shutil.rmtree(path)


@pytest.fixture
def run_command(tmp_path):
    """Run `guessgame`, or another command, to its end. Capitalised options are environment variables."""

    def run(*arguments, command=GUESSGAME, **variables):
        environment = os.environ | {"GUESSGAME_DATA_DIR": tmp_path / "data"} | variables
        return subprocess.run(
            [*command, *map(str, arguments)],
            env=environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    return run


@pytest.fixture
def manage(run_command):
    return lambda *arguments, **variables: run_command(
        *arguments, command=(sys.executable, CHECKOUT / "manage.py"), **variables
    )
