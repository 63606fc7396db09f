"""The model's seat, the corpus page and the learner, as pages, with the gate and the limits."""

import re
import threading

import pytest
from django.test import Client
from django.utils.html import strip_tags

from corpora.actions import report_model_state
from corpora.machines.gpt2.predictor import END_OF_TEXT
from corpora.machines.registry import MACHINES
from corpora.models import Corpus, ModelQuestion, ModelWorker
from corpora.next_token import actions
from corpora.next_token import job as questions
from corpora.next_token.job import answer_together
from corpora.next_token.queries import waiting_questions
from corpora.starter import ngrams as saved
from games.models import Attempt
from tests.support.gpt2_fixture import next_logits
from tests.support.world import TEXT, make_passage, store_play

pytestmark = pytest.mark.django_db
SEAT = "/lab/next-word/"
GPT2 = MACHINES["gpt2"]


@pytest.fixture
def ready(monkeypatch):
    """The worker's state without its process, which the browser test has."""
    monkeypatch.setattr("corpora.next_token.queries.model_worker_is_alive", lambda: True)
    report_model_state(ModelWorker.State.READY, models=[GPT2])


@pytest.fixture
def ask(client, gpt2, ready):
    actions.store_vocabulary(GPT2, map(gpt2.tokenizer.token_bytes, range(END_OF_TEXT + 1)))

    def ask(**fields):
        client.get(SEAT, fields)
        answer_together(waiting_questions(GPT2, 12), GPT2, gpt2)
        return client.get(SEAT, fields)

    return ask


def test_the_page_has_gpt2s_published_chances_and_multiplies_them(ask, gpt2):
    assert re.search(r" floor\s+7\.6%", strip_tags(ask(text="The cat sat on the").text))
    assert ask(top_k=50).context["candidates"][0].percent == pytest.approx(7.6 / 0.644, abs=0.1)
    path = ask(picked=gpt2.tokenizer.encode(" floor,")).context["path"]
    assert [figure for _, *figures in path for figure in figures] == pytest.approx(
        [0.076, 0.076, 0.261, 0.076 * 0.261], abs=0.001
    )


def test_side_by_side_one_model_answers_though_the_other_is_off(ask):
    page = ask(model="both").text
    assert "text=The%20cat%20sat%20on%20the%20floor" in page
    assert "SmolLM2 is switched off" in page


def test_questions_that_share_a_pass_get_the_answers_that_they_would_alone(gpt2):
    texts = [(464, 3797, 3332), (7454, 2402)]
    first, second = gpt2.network.logits_along(texts, [2, 1])
    assert first[0] == pytest.approx(next_logits(gpt2, texts[0][:2]), abs=0.01)
    assert second[0] == pytest.approx(next_logits(gpt2, texts[1]), abs=0.01)


def test_a_rude_token_is_neither_shown_nor_drawn_nor_picked(ask, gpt2):
    text, (rude,) = "He is a worthless piece of", gpt2.tokenizer.encode(" shit")
    assert next_logits(gpt2, gpt2.tokenizer.encode(text)).argmax() == rude
    assert "shit" not in ask(text=text).text
    assert "only tokens that this page does not show" in ask(text=text, top_k=1, draw=1).text
    assert "does not show rude words" in ask(text=text, picked=rude).text


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"text": "a" * 201}, "200 characters"),
        ({"text": "猫" * 40}, "the limit is 64"),
        ({"text": "a\0"}, "Null characters"),
        ({"picked": [11] * 25}, "up to 24 tokens"),
        ({"picked": 50257}, "picked"),
        ({"model": "gpt3"}, "model"),
        ({"temperature": "nan"}, "temperature"),
    ],
)
def test_input_past_a_limit_is_refused(ask, fields, refusal):
    assert refusal in ask(**fields).context["refusal"]


def test_one_eager_pupil_is_slowed_and_a_classmate_at_the_same_address_is_not(ready, monkeypatch):
    monkeypatch.setattr(actions, "QUESTIONS_A_MINUTE", 2)
    monkeypatch.setattr(actions, "MOST_WAITING", 5)
    eager, classmate = Client(), Client()
    eager.get(SEAT)
    classmate.get(SEAT)
    assert [eager.get(SEAT, {"text": text}).status_code for text in "abc"] == [200, 200, 429]
    assert [classmate.get(SEAT, {"text": text}).status_code for text in "de"] == [200, 200]
    assert "long queue" in Client().get(SEAT, {"text": "f"}).text


def test_scoring_waits_between_passes_while_a_question_is_answered():
    scoring = threading.Thread(target=questions.give_way_to_questions)
    with questions._answering:
        scoring.start()
        scoring.join(0.05)
        assert scoring.is_alive()
    scoring.join()


def test_the_page_says_why_gpt2_is_not_there(client, monkeypatch):
    assert "switched off" in client.get(SEAT).text
    monkeypatch.setattr("corpora.queries.model_worker_is_alive", lambda: True)
    report_model_state(ModelWorker.State.DOWNLOADING, 40)
    assert "40% so far" in client.get(SEAT).text
    assert not ModelQuestion.objects.exists()


@pytest.mark.parametrize(("pool", "start"), [("ranked", "/play/"), ("daily", "/daily/play/")])
def test_a_visitor_part_way_through_is_asked_to_finish_whatever_the_text(client, ready, pool, start):
    make_passage(pool)
    round_address = client.post(start).url
    about_the_passage, about_nothing = (
        client.get(SEAT, {"text": text}).text.partition("<footer")[0]  # Its link repeats the address.
        for text in (TEXT[:30], "Hello")
    )
    assert about_the_passage == about_nothing
    assert "Finish your round first" in about_nothing
    assert round_address in about_nothing
    assert not ModelQuestion.objects.exists()
    store_play(Attempt.objects.get().pk)
    assert "GPT-2 is reading" in client.get(SEAT).text


def test_only_the_open_passages_of_a_public_corpus_are_counted(client):
    corpus = make_passage("open").corpus
    corpus.passages.create(text="open words " * 100, difficulty=1)
    for fields in ({"pool": "ranked"}, {"pool": "daily"}, {"hidden": True}):
        corpus.passages.create(text="secret " * 500, difficulty=1, **fields)
    page = client.get("/lab/corpus/?corpus=tests").text
    assert "words" in page
    assert "secret" not in page
    Corpus.objects.update(is_public=False)
    assert client.get("/lab/corpus/?corpus=tests").status_code == 404


def test_a_server_that_has_not_saved_its_ngrams_says_so(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    saved.starter_census.cache_clear()
    assert "still reading" in client.get("/lab/corpus/").text
