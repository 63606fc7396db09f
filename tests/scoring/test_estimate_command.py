import json
import subprocess
import sys
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[1] / "data" / "scoring-vectors.json").read_text())["cases"]


def estimate(*arguments, stdin=b""):
    return subprocess.run(
        [sys.executable, "-m", "guessgame", "estimate", *arguments],
        input=stdin,
        capture_output=True,
        check=False,
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_vector_comes_out_to_four_decimals(case):
    done = estimate(
        "--json", "--alphabet-size", str(case["alphabet_size"]), stdin=case["guess_numbers"].encode()
    )
    figures = json.loads(done.stdout)
    for key in ("symbols", "score", "lower", "upper", "upper_plug_in"):
        assert figures[key] == pytest.approx(case[key], abs=5e-5), key


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_words(tmp_path, encoding):
    saved = tmp_path / "game.csv"
    saved.write_bytes(CASES[0]["guess_numbers"].replace(" ", ";\r\n").encode(encoding))
    assert b"0.72 to 1.53" in estimate(str(saved)).stdout


def test_a_short_game_has_a_score_and_no_estimate():
    assert b"at least 50 symbols" in estimate(stdin=b"1 1 3").stdout


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ((), b"1 2\nx", b"line 2: 'x'"),
        ((), b"", b"no guess numbers"),
        (("missing.txt",), b"", b"Cannot read missing.txt"),
        (("--alphabet-size", "1"), b"1", b"from 2 to 256"),
        ((), b"1 " * 5_000_001, b"limit of 10 MB"),
    ],
    ids=["bad entry", "empty", "no file", "alphabet", "too big"],
)
def test_bad_input_gets_one_line_that_names_the_cause(arguments, stdin, cause):
    done = estimate(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert cause in done.stderr
