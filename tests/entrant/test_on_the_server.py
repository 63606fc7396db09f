"""A student's commands, each a process of its own, against the real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.live_site import GUESSGAME, PATIENCE_SECONDS, LiveSite, wait_until

CHECKOUT = Path(__file__).parents[2]
# Equal weights. It fails halfway if there is a file called "fail", and waits there for one called "go".
UNIFORM = """
import pathlib, time
def predict(opening, seen):
    if len(seen) == 50:
        assert not pathlib.Path("fail").exists()
        pathlib.Path("halfway").touch()
        while not pathlib.Path("go").exists():
            time.sleep(0.05)
    return dict.fromkeys("abcdefghijklmnopqrstuvwxyz ", 1)
"""


@pytest.fixture(scope="module")
def site(started_directory):
    with LiveSite(started_directory("arena site")) as site:
        site.start()
        opening = [sys.executable, "-m", "tests.support.simulated_entries", "3"]
        site.tokens = subprocess.check_output(opening, env=site.environment, cwd=CHECKOUT, text=True).split()
        yield site


@pytest.fixture
def student(tmp_path):
    begun = []

    def begin(*arguments):
        environment = os.environ | {"GUESSGAME_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": str(CHECKOUT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        begun.append(subprocess.Popen([*GUESSGAME, *arguments], cwd=tmp_path, env=environment, **pipes))
        return begun[-1]

    yield begin
    for process in begun:
        process.kill()
    assert not (tmp_path / "data").exists()


def printed(process, status=0):
    out, err = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status, err
    return out, err


def test_a_bigram_gets_the_same_figures_locally_and_through_the_server(site, student):
    entry = [f"{site.url}/arenas/1/", "--token", site.tokens[0].lower()]
    printed(student("arena", "starter", *entry))
    bigram = ["--predictor", "mine.py", "--json"]
    local = json.loads(printed(student("model", "score", "passages.jsonl", *bigram))[0])
    served = json.loads(printed(student("arena", "run", *entry, *bigram))[0])
    assert 3 < local["cross_entropy"] < 3.7
    del local["model"]
    assert served == {"arena": "Coursework", "final": False, **local}


def test_equal_weights_get_4_755_in_a_final_run_that_outlives_a_crash_and_a_restart(site, student, tmp_path):
    (tmp_path / "uniform.py").write_text(UNIFORM)
    command = ["arena", "run", site.url, "--token", site.tokens[1], "--predictor", "uniform.py", "--final"]
    (tmp_path / "fail").touch()
    assert "AssertionError" in printed(student(*command), status=1)[1]
    (tmp_path / "fail").unlink()
    runner = student(*command)
    wait_until(lambda: (tmp_path / "halfway").exists() or runner.poll() is not None, "the run resumes")
    site.kill()
    (tmp_path / "go").touch()
    site.start()
    out, err = printed(runner)
    assert "at symbol 51" in err
    assert "Cross-entropy  4.755 bits" in out
    with site.connect() as database:
        totals = "SELECT sum(bits) / sum(symbols) FROM games_runpassage JOIN games_run run ON run.id = run_id"
        assert round(database.execute(f"{totals} WHERE is_final").fetchone()[0], 3) == 4.755


def test_the_manuals_example_runs(site):
    (example,) = re.findall(
        "```python\n(.*?)```", (CHECKOUT / "docs/arena-protocol.md").read_text("utf-8"), re.S
    )
    command = [sys.executable, "-c", example, site.url, site.tokens[2]]
    assert subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS) == "4.755 bits a symbol\n"
