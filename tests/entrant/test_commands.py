import json
import sys

import pytest

from guessgame.cli.main import main

UNIFORM = "def predict(opening, seen):\n    return dict.fromkeys('abcdefghijklmnopqrstuvwxyz ', 1)\n"


@pytest.fixture
def score(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def score(source, *options, text="so it"):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        (tmp_path / "one.jsonl").write_text(json.dumps({"lead_in": "Well,", "text": text, "exact": True}))
        main(["model", "score", "one.jsonl", "--predictor", "mine.py", "--json", *options])
        return capfd.readouterr()

    return score


def test_what_a_predictor_prints_stays_out_of_the_json(score, tmp_path):
    (tmp_path / "my_neighbour.py").write_text(UNIFORM)
    out, err = score(
        "import os, my_neighbour\nprint('training')\n"
        "def predict(opening, seen):\n"
        "    os.write(1, f'[{opening}|{seen}]'.encode())\n"
        "    return my_neighbour.predict(opening, seen)\n"
        "if __name__ == '__main__':\n    raise ValueError\n"
    )
    assert round(json.loads(out)["cross_entropy"], 3) == 4.755
    assert "training" in err
    assert "[Well,|][Well,|s][Well,|so][Well,|so ][Well,|so i]" in err


def test_another_language_has_its_own_alphabet_and_a_miss_costs_the_floor(score):
    out, _ = score("def predict(opening, seen): return {'ß': 1}", "--language", "de", text="aßß ")
    assert json.loads(out)["cross_entropy"] == pytest.approx(16 / 2, abs=0.001)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def predict(:", ["could not be loaded", "line 1", "SyntaxError"]),
        ("import sys\nsys.exit()", ["could not be loaded", "line 2"]),
        ("predict = 3", ["no function called predict"]),
        ("def predict(seen): pass", ["takes 1 positional argument"]),
        (
            "def predict(o, s):\n  return {'e': 1 / (2 - len(s))}",
            ["predict('Well,', 'so')", "line 2", "Zero"],
        ),
        ("def predict(o, s): return {'E': 1}", ["predict('Well,', '')", "'E' is not a symbol"]),
    ],
)
def test_a_fault_is_reported_in_the_students_own_terms(score, capfd, source, told):
    with pytest.raises(SystemExit, match="1"):
        score(source)
    out, err = capfd.readouterr()
    assert out == ""
    assert [words for words in told if words not in err] == []
    assert "predictor_file.py" not in err


def test_the_starter_files_work_and_overwrite_nothing(starter, score, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("corpora.starter.selection.select_starter_texts", lambda: starter)
    (tmp_path / "training.txt").write_text(starter.training_text[:50_000])
    main(["arena", "starter"])
    assert "Kept training.txt" in capfd.readouterr().out
    assert (tmp_path / "training.txt").stat().st_size == 50_000
    main(["model", "score", "passages.jsonl", "--predictor", "mine.py", "--json"])
    assert 3.2 < json.loads(capfd.readouterr().out)["cross_entropy"] < 3.6


@pytest.mark.parametrize("address", ["example", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port"])
def test_a_mistyped_address_is_explained(address, capfd):
    with pytest.raises(SystemExit):
        main(["arena", "starter", address, "--token", "T"])
    assert "is not a site’s address" in capfd.readouterr().err
