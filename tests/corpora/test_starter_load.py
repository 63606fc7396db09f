from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from django.db import connection

from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.ngram import NgramPredictor
from corpora.machines.registry import LETTER_NGRAMS
from corpora.models import Corpus, MachinePlay, Passage
from corpora.ngram_play import play_ngrams
from corpora.queries import (
    has_playable_passages,
    has_starter_corpora,
    is_ready_for_a_first_round,
    playable_passages,
    symbol_forecasts_for,
    word_forecasts_for,
)
from corpora.starter.load import load_starter_corpora
from corpora.text.languages import ENGLISH

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def few(starter, use_selection):
    few = replace(starter, passages=starter.passages[:40], training_stretches=starter.training_stretches[:20])
    use_selection(few)
    return few


def load():
    load_starter_corpora(lambda label, fraction: None)


def test_loading_stores_the_passages_in_order_and_reports_progress(few):
    assert not has_starter_corpora()
    assert not has_playable_passages()
    fractions = []
    load_starter_corpora(lambda label, fraction: fractions.append(fraction))
    assert is_ready_for_a_first_round()
    assert has_playable_passages()
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    stored = (
        Passage.objects.filter(corpus__origin="starter").order_by("pk").values_list("text", "pool", "title")
    )
    assert list(stored) == [(passage.cut.text, passage.pool, passage.book.title) for passage in few.passages]


def test_each_machines_play_on_the_first_hundred_symbols_is_one_query_away(few, django_assert_num_queries):
    load()
    passage = Passage.objects.latest("pk")
    with django_assert_num_queries(1):
        forecasts = symbol_forecasts_for(passage)
    assert list(forecasts) == ["morse", "markov", "kneser-ney"]
    [expected] = NgramPredictor(few.training_text, 3, ENGLISH).play([passage])
    assert forecasts["markov"].unpack(ENGLISH.alphabet) == expected.unpack(ENGLISH.alphabet)[:100]


def test_each_opening_word_has_a_price_and_each_word_machines_forecast():
    load()
    passage = Passage.objects.latest("pk")
    forecasts = word_forecasts_for(passage)
    assert {key: len(words) for key, words in forecasts.items()} == {"zipf": 12, "jelinek": 12}
    assert passage.word_bits == pytest.approx([word.surprisal_bits for word in forecasts["zipf"]], abs=0.001)


def test_the_letter_machines_play_on_to_the_space_after_twelve_long_words(few):
    passage = Passage(lead_in="It was", text=" ".join(["extraordinarily"] * 12))
    for play in play_ngrams([passage], few.training_text, ENGLISH, list(LETTER_NGRAMS.values())):
        assert len(SymbolForecasts.from_bytes(play.symbol_forecasts).records) == len(passage.text) + 1


def test_loading_again_changes_nothing():
    load()
    before = list(Passage.objects.order_by("pk").values())
    load()
    assert list(Passage.objects.order_by("pk").values()) == before


def test_a_load_that_dies_half_way_leaves_nothing_and_the_next_succeeds(monkeypatch):
    def die(*args, **kwargs):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(MachinePlay.objects, "bulk_create", die)
        with pytest.raises(KeyboardInterrupt):
            load()
    assert not Corpus.objects.exists()
    load()
    assert Passage.objects.count() == 40 + 300


@pytest.mark.django_db(transaction=True)
def test_two_loads_at_once_store_one_copy():
    both_ready = Barrier(2, timeout=60)

    def load_in_step():
        try:
            load_starter_corpora(lambda label, fraction: label.startswith("Saving") and both_ready.wait())
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        for loading in [threads.submit(load_in_step) for _ in range(2)]:
            loading.result()
    assert (Passage.objects.count(), MachinePlay.objects.count()) == (340, 1700)


def test_only_unhidden_passages_of_the_pool_and_language_are_playable():
    load()
    hidden, *others = Passage.objects.filter(pool="open")
    Passage.objects.filter(pk=hidden.pk).update(hidden=True)
    assert set(playable_passages("open", "en")) == set(others)
    assert not playable_passages("open", "de").exists()
