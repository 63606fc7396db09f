import argparse
import json
from dataclasses import replace
from pathlib import Path

import pytest

from corpora.errors import UserError
from guessgame.cli import model

TEST_SET = Path(__file__).parents[3] / "shared" / "data" / "model-passages.jsonl"
LINES = [
    '{"lead_in": "The café was shut, so", "text": "we didnt stay for long"}',
    '{"lead_in": "", "text": "it rained"}',
]
PLAIN = "\n".join(LINES)


@pytest.fixture
def score(starter, use_selection, tmp_path, capsys):
    use_selection(replace(starter, training_stretches=starter.training_stretches[:20]))

    def score(content, *options, key="markov"):
        path = tmp_path / "passages.jsonl"
        if content is not None:
            path.write_bytes(content)
        parser = argparse.ArgumentParser()
        model.add_parser(parser.add_subparsers())
        args = parser.parse_args(["model", "score", str(path), "--model", key, *options])
        args.run(args)
        return capsys.readouterr().out

    return score


@pytest.mark.skipif(not TEST_SET.exists(), reason="third-party text, read from ../shared beside the checkout")
@pytest.mark.parametrize(
    ("key", "least", "most"), [("morse", 4.0, 4.1), ("markov", 2.6, 2.7), ("kneser-ney", 1.7, 1.85)]
)
def test_each_machine_reaches_its_cross_entropy_on_unseen_books(
    score, starter, use_selection, key, least, most
):
    use_selection(starter)
    figures = json.loads(score(TEST_SET.read_bytes(), "--json", key=key))
    assert figures["symbols"] == 1894
    assert least < figures["cross_entropy"] <= most


def test_the_score_is_the_mean_cost_of_the_machines_guess_numbers(score):
    # Morse always tries the space and then e.
    figures = json.loads(score(b'{"lead_in": "", "text": "e e"}', "--json", key="morse"))
    assert figures["symbols"] == 3
    assert figures["first_guess_rate"] == pytest.approx(1 / 3)
    assert figures["score"] == pytest.approx((3.54 + 0.51 + 3.54) / 3, abs=0.01)


def test_without_json_the_figures_are_in_words(score):
    assert "Symbols        31\n" in score(PLAIN.encode())


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        ("\n" + PLAIN.replace("\n", "\n  \n") + "\n\n").encode(),
        PLAIN.replace("we didnt stay", " We didn\u2019t\u2028stay,").replace("long", "long.").encode(),
    ],
)
def test_a_file_scores_the_same_however_it_was_saved_or_typed(score, content):
    assert score(content, "--json") == score(PLAIN.encode(), "--json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read .*passages.jsonl: No such file"),
        (b"", "there are no passages"),
        (f"{LINES[0]}\n\nOnce upon a time".encode(), "line 3 is not JSON"),
        (b"[" * 100_000, "line 1 is not JSON"),
        (b"[1, 2]", "line 1 is not an object"),
        (b'{"text": "it rained"}', 'line 1 needs a string called "lead_in"'),
        (b'{"lead_in": "", "text": 5}', 'line 1 needs a string called "text"'),
        (b'{"lead_in": "", "text": "1 + 2"}', "line 1 has no letters"),
        (b" " * 2_000_001, "over the limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(score, content, message):
    with pytest.raises(UserError, match=message):
        score(content)
