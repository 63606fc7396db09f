"""A machine is a row: what is stored follows from it, however many there are of its kind."""

from dataclasses import replace

import pytest

from corpora.actions import report_model_state
from corpora.imports import training
from corpora.machines.kinds import LetterNgram, WordNgram
from corpora.machines.registry import LANGUAGE_MODELS, NGRAMS
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.queries import awaiting_model, model_status, symbol_forecasts_for, word_forecasts_for
from corpora.text.languages import GERMAN
from tests.support.world import TEXT, TRAINING, add_gpt2_play, make_passage

pytestmark = pytest.mark.django_db

FIVE = LetterNgram("five", "Five", "Five looks at the last four letters.", order=5, symbols_needed=150)
PAIRS = WordNgram("pairs", "Pairs", "looks at the last word", order=2, symbols_needed=100_000)
FIRST = LANGUAGE_MODELS[0]
SECOND = replace(FIRST, key="second", name="Second", language_codes=("en", "de"))


@pytest.fixture
def new_ngrams(monkeypatch):
    monkeypatch.setattr(training, "NGRAMS", (*NGRAMS, FIVE, PAIRS))
    monkeypatch.setattr(training, "cached_training_text", lambda: TRAINING)


def german_passage():
    corpus = Corpus.objects.create(slug="de", title="Deutsch", language="de")
    return Passage.objects.create(corpus=corpus, lead_in="Es war", text="ein tag am meer", difficulty=1)


def test_new_ngrams_play_the_english_passages_already_stored_and_change_nothing_else(new_ngrams):
    english, german = make_passage(), german_passage()
    before = list(MachinePlay.objects.order_by("pk").values())
    training.play_new_ngrams()
    training.play_new_ngrams()
    *old, five, pairs = MachinePlay.objects.order_by("pk").values()
    assert (old, five["machine"], pairs["machine"]) == (before, "five", "pairs")
    assert len(symbol_forecasts_for(english)["five"].records) == 100
    assert len(word_forecasts_for(english)["pairs"]) == 12
    assert not german.machine_plays.exists()


@pytest.mark.parametrize(("prose", "machines"), [(TEXT, ["morse"]), (TRAINING, ["morse", "five"])])
def test_an_import_is_played_by_the_machines_that_it_has_the_text_for(new_ngrams, prose, machines):
    plays = training.play_imported([german_passage()], prose, GERMAN, lambda label, fraction: None)
    assert [play.machine for play in plays] == machines


def test_each_language_model_awaits_its_own_passages():
    english, german = make_passage(), german_passage()
    assert set(awaiting_model([FIRST])) == {english}
    add_gpt2_play(english)
    assert not awaiting_model([FIRST])
    assert set(awaiting_model([SECOND])) == set(awaiting_model([FIRST, SECOND])) == {english, german}


def test_each_language_model_has_its_own_state():
    report_model_state(ModelWorker.State.STARTING, models=[SECOND])
    assert model_status([FIRST]).message == "GPT-2 is switched off on this server."
    assert model_status([FIRST, SECOND]).message == "Second is starting."


def test_ngrams_saved_again_never_learn_a_starter_passage_that_an_earlier_release_chose(monkeypatch):
    passage = make_passage()
    Corpus.objects.update(origin=Corpus.Origin.STARTER)
    saved = []
    monkeypatch.setattr(training, "starter_training_text", lambda: f"{TRAINING} {passage.text} {TRAINING}")
    monkeypatch.setattr(training, "save_starter_ngrams", saved.append)
    training.save_missing_ngrams()
    assert " ".join(passage.text.split()[:7]) not in saved[0]
    assert TRAINING[:200] in saved[0]
