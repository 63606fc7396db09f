import numpy as np
import pytest

from corpora.machines.interface import Predictor
from corpora.machines.transformer.matrix import Matrix
from corpora.text.languages import ENGLISH, RUSSIAN
from corpora.text.passage_file import ListedPassage


def test_tokens_and_logits_are_those_of_transformers(smollm2):
    """The figures are from transformers 5.27.1 on torch 2.13.0, in float32."""
    tokens = (0, *smollm2.encode("In 1951 the cat sat on the"))
    assert tokens == (0, 788, 216, 33, 41, 37, 33, 260, 2644, 2643, 335, 260)
    (logits,) = smollm2.logits_along([tokens], [10])
    assert logits[0, [33, 34, 1000, 49151]] == pytest.approx([22.608, 21.761, 0.272, -2.715], abs=0.003)
    assert logits[-1, [3252, 9192, 1000, 49151]] == pytest.approx([19.515, 18.823, 3.911, 5.462], abs=0.003)
    assert len(smollm2.vocabulary()) == logits.shape[1]


def test_characters_that_the_vocabulary_cannot_write_are_left_out(smollm2):
    assert smollm2.encode("a\x04 cat\U00050000") == smollm2.encode("a cat")
    assert smollm2.merge_stages("\x04") == []


@pytest.mark.parametrize(
    ("language", "lead_in", "common", "endings"),
    [(ENGLISH, "We went to the", "ba", ("r", "throom")), (RUSSIAN, "Я хочу", "е", ("щё", "сть"))],
)
def test_two_texts_get_identical_forecasts_until_they_part(smollm2, language, lead_in, common, endings):
    forked = [ListedPassage(lead_in, common + ending) for ending in endings]
    one, other = Predictor.distributions(smollm2.in_language(language), forked)
    np.testing.assert_array_equal(one[: len(common) + 1], other[: len(common) + 1])


def test_a_letter_split_between_tokens_is_forecast_however_unlikely(smollm2):
    assert len(smollm2.encode("ё")) == 2
    passages = [ListedPassage("ещё, ещё, ещё, ещё,", "ещё"), ListedPassage("", "ёёъ ё")]
    likely, unlikely = smollm2.in_language(RUSSIAN).distributions(passages)
    assert RUSSIAN.alphabet[likely[-1].argmax()] == "ё"
    assert (unlikely > 0).all()
    np.testing.assert_allclose(unlikely.sum(axis=1), 1)
    assert smollm2.language is ENGLISH


def test_favourite_words_may_hold_split_letters(smollm2):
    ((_, [word]),) = smollm2.in_language(RUSSIAN).play_all([ListedPassage("её её её её её", "её")])
    assert word.rank == 1


@pytest.mark.parametrize("rows", [1, 2, 5, 30, 70])
def test_every_way_of_multiplying_gives_the_product(rows):
    random = np.random.default_rng(rows)
    x, weights = (random.standard_normal(shape, np.float32) for shape in [(rows, 960), (960, 130)])
    np.testing.assert_allclose(Matrix(weights)(x), x @ weights, atol=1e-3)
