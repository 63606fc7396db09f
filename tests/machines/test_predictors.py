import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.interface import Predictor
from corpora.machines.ngram import NgramPredictor
from corpora.machines.registry import LETTER_NGRAMS
from corpora.text.languages import ENGLISH, Language
from corpora.text.passage_file import ListedPassage

WORDS = ["the", "cat", "sat", "on", "a", "mat", "and", "then", "that", "rat", "ate", "these", "hats", "tent"]
TRAINING = " ".join(random.Random(1).choices(WORDS, k=300))

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
texts = st.text("the acz", max_size=20)
lead_ins = st.sampled_from(["", "A", "The cat sat on", "“Qüestion?” 12"])


@pytest.fixture(scope="module", params=LETTER_NGRAMS)
def predictor(request):
    return LETTER_NGRAMS[request.param].train(TRAINING, ENGLISH)


def forecast(predictor, lead_in, text):
    [rows] = predictor.distributions([ListedPassage(lead_in, text)])
    return rows


@seeded
@given(lead_ins, texts)
def test_every_symbol_has_a_chance_and_the_chances_sum_to_one(predictor, lead_in, text):
    rows = forecast(predictor, lead_in, text)
    assert rows.shape == (len(text), 27)
    assert (rows > 0).all()
    np.testing.assert_allclose(rows.sum(axis=1), 1)


@seeded
@given(lead_ins, texts, texts, texts)
def test_two_texts_get_the_same_forecasts_until_they_part(predictor, lead_in, shared, one, other):
    first, second = (forecast(predictor, lead_in, shared + rest) for rest in (f"a{one}", f"t{other}"))
    np.testing.assert_array_equal(first[: len(shared) + 1], second[: len(shared) + 1])


def test_playing_many_passages_at_once_equals_playing_a_symbol_at_a_time(predictor):
    chance = random.Random(2)
    passages = [
        ListedPassage(
            chance.choice(["", "A", "The cat sat"]), " ".join(chance.choices([*WORDS, "zq"], k=n % 4))
        )
        for n in range(130)
    ]
    stepwise = Predictor.distributions(predictor, passages)
    for together, alone in zip(predictor.distributions(passages), stepwise, strict=True):
        np.testing.assert_array_equal(together, alone)


def test_the_lead_in_is_folded_and_the_space_after_it_is_given():
    predictor = NgramPredictor(TRAINING, 7, ENGLISH)
    np.testing.assert_array_equal(
        forecast(predictor, "“The Cat,”", "sat"), forecast(predictor, "The", "cat sat")[4:]
    )


def textbook_chance(training, order, context, symbol):
    """Chen and Goodman's equations, with dictionaries."""
    counts = {order: Counter(training[i : i + order] for i in range(len(training) - order + 1))}
    for length in range(order - 1, 0, -1):
        counts[length] = Counter(gram[1:] for gram in counts[length + 1])
    chance = 1 / 27
    for length in range(1, order + 1):
        n = Counter(counts[length].values())
        discount = {1: 0.5, 2: 1.0, 3: 1.5}
        if all(n[k] for k in (1, 2, 3, 4)):
            estimate = {k: k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)}
            discount = estimate if min(estimate.values()) > 0 else discount
        history = context[len(context) - length + 1 :]
        after = defaultdict(int, {gram[-1]: c for gram, c in counts[length].items() if gram[:-1] == history})
        if after:
            spare = sum(discount[min(c, 3)] for c in after.values())
            kept = after[symbol] - discount.get(min(after[symbol], 3), 0)
            chance = (kept + spare * chance) / sum(after.values())
    return chance


@pytest.mark.parametrize("text", ["that rat", "quiz the"])
def test_forecasts_follow_the_kneser_ney_equations(predictor, text):
    rows = forecast(predictor, "and then", text)
    for position, symbol in enumerate(text):
        expected = textbook_chance(TRAINING, predictor.order, f"and then {text[:position]}", symbol)
        assert rows[position, ENGLISH.alphabet.index(symbol)] == pytest.approx(expected)


def test_a_machine_with_nothing_to_learn_from_guesses_in_alphabet_order():
    [play] = NgramPredictor("", 7, ENGLISH).play([ListedPassage("Any", "az ")])
    assert [forecast.rank for forecast in play.unpack(ENGLISH.alphabet)] == [1, 26, 27]


def test_a_machine_learns_another_alphabet():
    russian = Language("ru", "Russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя ", ())
    [play] = NgramPredictor("мой ёж спит " * 20, 7, russian).play([ListedPassage("Мой ёж", "спит")])
    assert [forecast.rank for forecast in play.unpack(russian.alphabet)] == [1, 1, 1, 1]


def test_forecasts_survive_being_stored(predictor):
    [play] = predictor.play([ListedPassage("The cat", "sat on a mat")])
    assert SymbolForecasts.from_bytes(play.to_bytes()).unpack(ENGLISH.alphabet) == play.unpack(
        ENGLISH.alphabet
    )
