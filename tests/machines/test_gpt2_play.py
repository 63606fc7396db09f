import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.machines.interface import Predictor
from corpora.machines.transformer import passes, predictor
from corpora.text.languages import ENGLISH
from corpora.text.passage_file import ListedPassage

TEST_SET = Path(__file__).parents[3] / "shared" / "data" / "model-passages.jsonl"
LEAD_IN = "It was getting late, so we"
# They part inside a word, where tokenising the true text would give the answer away.
FORKED = [ListedPassage(LEAD_IN, "went to the bar"), ListedPassage(LEAD_IN, "went to the bathroom")]
COMMON = len("went to the ba")
ROUNDING = 2e-4  # Sums of 32-bit numbers depend a little on the size of the batch.


@pytest.fixture(scope="module")
def plain(gpt2):
    return list(Predictor.distributions(gpt2, FORKED))


def test_two_texts_get_identical_forecasts_until_they_part(plain):
    one, other = plain
    np.testing.assert_array_equal(one[: COMMON + 1], other[: COMMON + 1])


def test_a_batch_gives_the_plain_forecasts_whatever_shares_it(gpt2, plain):
    _, *batched = gpt2.distributions([ListedPassage("Something else", "entirely"), *FORKED])
    for rows, expected in zip(batched, plain, strict=True):
        np.testing.assert_allclose(rows, expected, atol=ROUNDING)


def test_favourite_words_do_not_depend_on_the_answer_or_the_batch(gpt2):
    ((_, alone),) = gpt2.play_all([ListedPassage(LEAD_IN, "went to the zoo again")])
    for _, words in gpt2.play_all(FORKED):
        for word, expected in zip(words, alone[:4], strict=True):
            assert word.favourites == expected.favourites
            assert word.chances == pytest.approx(expected.chances, abs=ROUNDING)


def test_a_word_costs_its_letters_and_the_space_after_it(gpt2, plain):
    ((symbols, words),) = gpt2.play_all(FORKED[:1])
    bits = symbols.records["surprisal_bits"]
    answers = [ENGLISH.alphabet.index(symbol) for symbol in FORKED[0].text]
    np.testing.assert_allclose(2.0**-bits, plain[0][np.arange(len(answers)), answers], atol=ROUNDING)
    assert words[0].surprisal_bits == pytest.approx(bits[: len("went ")].sum(), abs=1e-4)
    assert words[-1].surprisal_bits > bits[-len("bar") :].sum() + 0.01  # The text ends before this space.
    # The search for favourites and the beam reach a word's chance by different roads.
    assert words[1].chances[words[1].rank - 1] == pytest.approx(2 ** -words[1].surprisal_bits, rel=0.05)


def test_twelve_words_are_played_even_past_the_hundredth_symbol(gpt2):
    ((symbols, words),) = gpt2.play_all(
        [ListedPassage("We have " + "information " * 8, "information " * 13 + "ends")]
    )
    assert (len(symbols.records), len(words)) == (100, 12)
    assert words[-1].rank == 1


def test_favourites_join_tokens_and_leave_out_rude_words(gpt2):
    (_, [name]), (_, [contraction]), (_, [rude]) = gpt2.play_all(
        [
            ListedPassage("Mark Twain wrote Tom Sawyer and The Adventures of", "huckleberry"),
            ListedPassage("I don’t know and I don’t care and I", "dont"),
            ListedPassage("Frankly, my dear, I don't give a", "damn"),
        ]
    )
    assert name.rank <= 5
    assert contraction.rank == 1
    assert rude.surprisal_bits < 3
    assert "damn" not in rude.favourites
    assert len(rude.favourites) == 5


def test_no_symbol_is_ever_impossible(gpt2):
    gibberish = "".join(np.random.default_rng(1).choice(list(ENGLISH.alphabet), 30))
    passages = [
        ListedPassage("", gibberish),
        ListedPassage("数字 123 🙂 <|endoftext|> \ud800", "qqqqxz j zzzzzzzzz"),
        ListedPassage("a a a a a a a a a a a a", " a a  a aq"),
    ]
    for rows in gpt2.distributions(passages):
        assert (rows > 0).all()
        np.testing.assert_allclose(rows.sum(axis=1), 1)


def test_a_lead_in_longer_than_the_context_keeps_its_end(gpt2):
    lead_in = "Some words come first. " * 5000 + "He was President of the United"
    assert ENGLISH.alphabet[gpt2.start(lead_in).distribution().argmax()] == "s"


def test_a_text_that_outgrows_the_context_is_still_played(gpt2, monkeypatch):
    monkeypatch.setattr(passes, "CONTEXT_TOKENS", 12)
    monkeypatch.setattr(passes, "_TOKENS_REREAD", 6)
    (play,) = gpt2.play([ListedPassage("We counted: one two three four five six", "seven eight nine ten")])
    assert (play.records["rank"][-8:] == 1).all()


def test_passages_keep_their_order_across_groups(gpt2, plain, monkeypatch):
    monkeypatch.setattr(predictor, "_TOKENS_A_GROUP", 1)
    shortened = [ListedPassage(LEAD_IN, "we"), ListedPassage(LEAD_IN, "wen")]
    for rows, passage in zip(gpt2.distributions(shortened), shortened, strict=True):
        np.testing.assert_allclose(rows, plain[0][: len(passage.text)], atol=ROUNDING)


def test_another_passage_can_be_played_between_passes(gpt2, plain):
    visitors, served = [ListedPassage("Thank you very", "much")], []

    def let_a_visitor_go_first():
        if visitors and next(passes_made) == 3:
            served.extend(words for _, words in shared.play_all([visitors.pop()]))

    passes_made = iter(range(100))
    shared = Gpt2Predictor(gpt2.network, gpt2.tokenizer, let_a_visitor_go_first)
    np.testing.assert_allclose(next(shared.distributions(FORKED[:1])), plain[0], atol=ROUNDING)
    assert served[0][0].rank == 1


def score(file, folder):
    return subprocess.run(
        [sys.executable, "-m", "guessgame", "model", "score", file, "--model", "gpt2", "--json"],
        env=os.environ | {"GUESSGAME_MODEL_DIR": str(folder), "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )


@pytest.mark.skipif(not TEST_SET.exists(), reason="third-party text, read from ../shared beside the checkout")
def test_the_command_reaches_its_cross_entropy_and_first_guess_rate(gpt2_folder):
    figures = json.loads(score(TEST_SET, gpt2_folder).stdout)
    assert figures["symbols"] == 1894
    assert 1.1 < figures["cross_entropy"] <= 1.19
    assert figures["first_guess_rate"] >= 0.74


def test_without_the_model_the_command_says_why_in_one_line(tmp_path):
    (tmp_path / "passages.jsonl").write_text('{"lead_in": "", "text": "it rained"}')
    finished = score(tmp_path / "passages.jsonl", tmp_path)
    assert finished.returncode == 1
    (line,) = finished.stderr.splitlines()
    assert "is missing" in line
