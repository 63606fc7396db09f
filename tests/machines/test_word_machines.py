import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.machines.registry import NGRAMS
from corpora.machines.word_ngram import NumberedText, WordPredictor
from corpora.text.languages import ENGLISH, Language
from corpora.text.passage_file import ListedPassage

WORDS = ["the", "cat", "sat", "on", "a", "mat", "and", "then", "that", "rat", "ate", "these", "hats", "tent"]
TRAINING = " ".join(random.Random(1).choices(WORDS, weights=range(len(WORDS), 0, -1), k=400))

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
phrases = st.lists(st.sampled_from([*WORDS, "zebra"]), max_size=5)
each_order = pytest.mark.parametrize("order", [each.order for each in NGRAMS if each.predicts_words])


def machine(order, training=TRAINING, language=ENGLISH):
    return WordPredictor(NumberedText(training, language), order)


def play(machine, lead_in, words):
    [forecasts] = machine.play([ListedPassage(lead_in, " ".join(words))])
    return forecasts


@each_order
@pytest.mark.parametrize("before", [[], ["ab", "a"], ["bbb"]])
def test_the_chances_of_all_strings_sum_to_almost_one_and_no_more(order, before):
    two_letters = Language("xx", "English", "ab ", ("ab",))
    model = machine(order, "a ab a b ba ab a aab b a ab a bb", two_letters)
    strings = ["".join(letters) for length in range(1, 11) for letters in product("ab", repeat=length)]
    assert 0.97 < sum(2 ** -model.bits(before, [string])[0] for string in strings) <= 1


def test_the_fixed_model_charges_more_for_rarer_words_and_stranger_spellings_wherever_they_stand():
    words = ["the", "tent", "thent", "zqxjk", "z" * 500]
    bits = machine(1).bits([], words)
    assert np.isfinite(bits).all()
    assert (np.diff(bits) > 0).all()
    np.testing.assert_allclose(machine(1).bits(["cat"], words[::-1]), bits[::-1])


@each_order
@seeded
@given(phrases, phrases, phrases, phrases)
def test_two_texts_get_the_same_forecasts_until_they_part(order, lead_in, shared, one, other):
    model = machine(order)
    first = play(model, " ".join(lead_in), [*shared, "cat", *one])
    second = play(model, " ".join(lead_in), [*shared, "zebra", *other])
    parting = len(shared)
    assert first[:parting] == second[:parting]
    assert first[parting].favourites == second[parting].favourites
    assert first[parting].chances == second[parting].chances


@each_order
@seeded
@given(phrases)
def test_the_favourites_are_the_five_likeliest_words(order, before):
    model = machine(order)
    chances = {word: 2 ** -model.bits(before, [word])[0] for word in WORDS}
    [forecast] = play(model, " ".join(before), ["cat"])
    assert forecast.chances == pytest.approx(sorted(chances.values(), reverse=True)[:5])
    assert forecast.chances == pytest.approx([chances[word] for word in forecast.favourites])


def test_the_trigram_reads_the_last_two_words_of_the_printed_lead_in():
    model = machine(3, "the black cat " * 5 + "a black hat " * 5 + TRAINING)
    assert play(model, "“The black,”", ["cat"])[0].rank == 1
    assert play(model, "A black", ["hat"])[0].rank == 1


@each_order
def test_a_rude_word_is_never_a_favourite_however_common(order):
    [forecast] = play(machine(order, "the damned " * 500 + TRAINING), "Damned the", ["damned"])
    assert forecast.surprisal_bits < 3
    assert "damned" not in forecast.favourites
    assert len(forecast.favourites) == 5


@each_order
def test_a_machine_with_nothing_to_learn_from_still_prices_every_word(order):
    [forecast] = play(machine(order, ""), "", ["cat"])
    assert forecast.surprisal_bits == pytest.approx(4 * np.log2(27))
