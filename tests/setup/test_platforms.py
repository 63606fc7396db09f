"""Which Pythons and computers the start scripts accept. All but this one are simulated."""

import os
import subprocess
import sys

import pytest

from scripts.platforms import Host, refusal
from tests.setup.processes import CHECKOUT, needs_posix


@pytest.mark.parametrize(
    "host",
    [
        Host("linux", "x86_64", (2, 28), (3, 11)),
        Host("linux", "aarch64", (2, 41), (3, 15)),
        Host("darwin", "arm64", (13, 0), (3, 14)),
        Host("darwin", "x86_64", (10, 16), (3, 11)),
        Host("win32", "amd64", (), (3, 14)),
    ],
)
def test_a_computer_that_has_every_wheel_is_accepted(host):
    assert refusal(host) is None


@pytest.mark.parametrize(
    ("host", "words"),
    [
        (Host("linux", "x86_64", (2, 36), (3, 10)), "3.11 to 3.15, and this is Python 3.10"),
        (Host("linux", "x86_64", (2, 36), (3, 16)), "3.11 to 3.15, and this is Python 3.16"),
        (Host("win32", "amd64", (), (3, 15)), "Windows x64, The Shannon Game needs Python 3.11 to 3.14"),
        (Host("linux", "x86_64", (2, 36), (3, 14), "free-threaded Python"), "is free-threaded Python 3.14"),
        (Host("linux", "x86_64", (2, 27), (3, 12)), "glibc 2.28"),
        (Host("linux", "x86_64", (), (3, 12)), "glibc 2.28"),
        (Host("linux", "armv7l", (2, 36), (3, 12)), "linux on armv7l"),
        (Host("darwin", "arm64", (12, 7), (3, 12)), "macOS 13"),
        (Host("win32", "arm64", (), (3, 12)), "win32 on arm64"),
    ],
)
def test_any_other_is_told_why_not_in_one_line(host, words):
    (line,) = refusal(host).splitlines()
    assert words in line


@pytest.fixture
def start_on_python_3_99(tmp_path):
    """With only the test's own folder on PATH. Given no job, a supported Python prints the usage."""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 99, 0)")
    environment = os.environ | {"PATH": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, CHECKOUT / "scripts" / "bootstrap.py"]
    return lambda: subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_start_script_refuses_an_unsupported_python(start_on_python_3_99):
    result = start_on_python_3_99()
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "this is Python 3.99" in line


@needs_posix
def test_the_start_script_turns_to_a_supported_python_if_there_is_one(start_on_python_3_99, tmp_path):
    (tmp_path / "python3.12").write_text(f'#!/bin/sh\nexec "{sys.executable}" -E "$@"')
    (tmp_path / "python3.12").chmod(0o755)
    assert start_on_python_3_99().stderr.startswith("Set up .venv")
