"""The arithmetic behind the model's seat, the corpus page and the learner."""

import json
from math import log2
from pathlib import Path

import numpy as np
import pytest

from corpora.machines.babble import babble
from corpora.machines.census import take_census
from corpora.machines.gpt2.predictor import load_tokenizer
from corpora.machines.ngram import NgramPredictor
from corpora.text.languages import ENGLISH
from games.lab.maths.learning import Learner, lessons_of
from games.lab.maths.sampling import Dials, draw, ends_rudely, entropy_bits
from games.scoring import shannon

CHANCES = np.array([0.1, 0.4, 0.2, 0.3])


@pytest.mark.parametrize(
    ("dials", "weights"),
    [
        (Dials(), [1, 4, 2, 3]),
        (Dials(temperature=0.5), [1, 16, 4, 9]),
        (Dials(top_k=2), [0, 4, 0, 3]),
        (Dials(top_p=0.75), [0, 4, 2, 3]),
        (Dials(top_p=0.01), [0, 1, 0, 0]),
        (Dials(temperature=0.5, top_p=0.75), [0, 16, 0, 9]),
        (Dials(top_k=2, top_p=0.5), [0, 1, 0, 0]),
    ],
)
def test_the_dials_act_in_the_order_temperature_top_k_top_p(dials, weights):
    assert dials.chances(np.log(CHANCES).astype(np.float32)) == pytest.approx(
        np.divide(weights, sum(weights))
    )


def test_draws_follow_the_chances_of_the_tokens_that_are_allowed():
    random = np.random.default_rng(1)
    drawn = [draw(CHANCES, lambda token: token != 1, random) for _ in range(1000)]
    assert np.bincount(drawn) / 1000 == pytest.approx([1 / 6, 0, 2 / 6, 3 / 6], abs=0.04)
    assert 1 not in drawn
    assert draw(CHANCES, lambda token: False, random) is None
    assert entropy_bits(np.array([0.5, 0.25, 0.25, 0])) == 1.5


def test_a_token_is_rude_alone_or_for_the_word_that_it_completes():
    assert all(
        ends_rudely(*pair) for pair in [("Oh", " Shit"), ("Oh sh", "it"), ("a", " shitty"), ("p", "iss")]
    )
    assert not any(ends_rudely(*pair) for pair in [("on the", " floor"), ("Is", " it"), ("a", " class")])


def test_the_merges_end_in_the_real_tokenizers_tokens(gpt2_folder):
    tokenizer = load_tokenizer(gpt2_folder)
    text = "Unquestionably, it's 1951:  naïve aaaaaaa 猫\n"
    words = tokenizer.merge_stages(text)
    assert [token for stages in words for token in stages[-1]] == tokenizer.encode(text)
    assert [len(stage) for stage in words[0][:3]] == [14, 13, 12]


def test_a_census_of_a_text_that_can_be_counted_by_hand():
    census = take_census("ab ab ac " * 1000, ENGLISH)
    assert list(census.symbol_counts.items())[:4] == [("a", 3000), (" ", 3000), ("b", 2000), ("c", 1000)]
    after_a = log2(3) - 2 / 3
    expected = (log2(27), log2(3) + after_a / 3, after_a / 3, after_a / 3)
    assert census.entropies == pytest.approx(expected, abs=0.001)
    assert (census.vowel_share_after(True), census.vowel_share_after(False)) == (0, 1)
    assert census.named_words == ((1, "ab", 2000), (2, "ac", 1000))


def test_shannons_f_figures_are_those_that_he_published():
    published = Path(__file__).parents[3] / "shared" / "data" / "shannon-1951.json"
    if not published.exists():
        pytest.skip("The transcript of Shannon's figures is not beside this checkout.")
    assert list(shannon.F0_TO_F3_BITS) == json.loads(published.read_text())["F0_to_F3_27_symbols"]


def test_a_saved_ngram_babbles_as_the_original_does_and_never_rudely(tmp_path):
    trained = NgramPredictor("the shit hit the ship " * 50, 4, ENGLISH)
    trained.save(tmp_path)
    words = babble(NgramPredictor.mapped(tmp_path, 4, ENGLISH), 60, seed=1).split()
    assert words == babble(trained, 60, seed=1).split()
    assert "ship" in words
    assert "shit" not in words


def test_the_lessons_of_a_sequence_sum_to_the_total_fall_in_held_out_cost(starter):
    text, random = starter.training_text, np.random.default_rng(1)
    held_out = text[-3000:]
    noise = "".join(random.choice(list(ENGLISH.alphabet), 400))
    readings = [text[:2000], text[2000:2400], noise, *["the cat sat on the mat " * 17] * 3]
    lessons = lessons_of(readings, held_out)
    learner = Learner()
    for reading in reversed(readings):
        learner.read(reading)
    assert sum(lesson.saved for lesson in lessons) == pytest.approx(log2(27) - learner.cost_bits(held_out))
    _, prose, random_letters, first_time, _, third_time = lessons
    assert random_letters.surprise > prose.surprise
    assert prose.saved > 0 > max(random_letters.saved, third_time.saved)
    assert third_time.surprise < first_time.surprise
