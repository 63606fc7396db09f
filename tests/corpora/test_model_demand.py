"""Which passages a model is given, in what order, and what players are told meanwhile."""

from datetime import timedelta
from unittest.mock import Mock

import psycopg
import pytest
from django.db import connection
from django.utils import timezone
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora import actions
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.model_play import job
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.queries import STOCK_A_POOL, missing_play_status, model_status, requested_batch, stock_batch
from corpora.text.languages import ENGLISH, GERMAN

pytestmark = pytest.mark.django_db

GPT2, SMOLLM2 = LANGUAGE_MODELS


def add_passages(count, pool, difficulty=1, language="en", **fields):
    corpus, _ = Corpus.objects.get_or_create(slug=language, language=language, is_public=True)
    return Passage.objects.bulk_create(
        Passage(corpus=corpus, pool=pool, difficulty=difficulty, **fields) for _ in range(count)
    )


def work_until_idle():
    batches = []
    while batch := requested_batch(GPT2) or stock_batch(GPT2):
        actions.store_model_plays([MachinePlay(passage=passage, machine="gpt2") for passage in batch])
        batches.append(batch)
    return batches


def test_the_stock_fills_both_pools_together_easiest_first_and_then_stops():
    add_passages(3, "open", hidden=True)
    add_passages(3, "open", language="de")
    add_passages(3, "daily")
    add_passages(STOCK_A_POOL, "ranked", difficulty=2)
    ranked, practice = add_passages(STOCK_A_POOL, "ranked"), add_passages(STOCK_A_POOL + 5, "open")
    batches = work_until_idle()
    assert batches[0] == [ranked[0], practice[0]]
    assert max(map(len, batches)) == 8
    assert {passage for batch in batches for passage in batch} == {*ranked, *practice[:STOCK_A_POOL]}


def test_using_a_stocked_passage_tops_the_stock_up_once():
    passages = add_passages(STOCK_A_POOL + 5, "open")
    work_until_idle()
    actions.note_played(passages[0])
    actions.note_played(passages[0])
    assert work_until_idle() == [[passages[STOCK_A_POOL]]]


def test_the_latest_requests_go_ahead_of_the_stock_and_old_or_foreign_ones_are_dropped():
    add_passages(5, "open")
    add_passages(1, "daily", model_requested_at=timezone.now() - timedelta(days=2))
    [german] = add_passages(1, "open", language="de")
    earlier, later = add_passages(2, "daily", difficulty=3)
    actions.note_played(earlier)
    actions.request_model_play(later)
    actions.note_played(german)
    assert requested_batch(GPT2) == [later, earlier]
    assert requested_batch(SMOLLM2) == [german, later, earlier]


def test_a_request_interrupts_the_stock_of_either_model(monkeypatch):
    [stocked], [asked] = add_passages(1, "open"), add_passages(1, "daily")
    finished = []

    def plays_of(passages, model, *_):
        if (model, passages) == (SMOLLM2, [stocked]):
            actions.request_model_play(asked)
        job.give_way_to_requests()
        finished.append((model, *passages))
        return [MachinePlay(passage=passage, machine=model.key) for passage in passages]

    monkeypatch.setattr(job, "LOADED", {SMOLLM2: Mock(), GPT2: Mock()})
    monkeypatch.setattr(job, "_SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(job, "_plays_of", plays_of)
    job.play_passages()
    assert finished == [(GPT2, stocked), (GPT2, asked), (SMOLLM2, asked), (SMOLLM2, stocked)]


def test_a_page_waits_only_for_the_models_that_the_site_runs():
    assert "switched off" in missing_play_status(ENGLISH, []).message
    assert missing_play_status(ENGLISH, ["gpt2"]) is None
    actions.expect_model_worker([GPT2])
    assert missing_play_status(ENGLISH, ["gpt2"]) is missing_play_status(GERMAN, []) is None
    actions.expect_model_worker()
    assert missing_play_status(ENGLISH, ["gpt2"]).message == "SmolLM2 is starting."


def test_with_no_worker_any_number_of_rounds_leave_one_job(django_capture_on_commit_callbacks):
    connection.cursor().execute("DELETE FROM procrastinate_jobs")  # Django's flush leaves other tests' jobs.
    with django_capture_on_commit_callbacks(execute=True):
        for passage in add_passages(5, "open"):
            actions.note_played(passage)
        assert not ProcrastinateJob.objects.exists()
    assert ProcrastinateJob.objects.count() == 1


def test_the_status_follows_the_worker_even_when_it_dies_without_a_word():
    actions.expect_model_worker()
    assert model_status().message == "GPT-2 is starting."
    with psycopg.connect(**connection.get_connection_params()) as worker:
        worker.execute("SELECT pg_advisory_lock(%s)", [ModelWorker.LOCK])
        actions.report_model_state(ModelWorker.State.DOWNLOADING, percent=43)
        actions.expect_no_model_worker()
        assert model_status().message == "GPT-2 is being downloaded: 43% so far."
        worker.execute("SELECT pg_advisory_unlock_all()")
    assert "stopped" in model_status().message
    assert model_status().is_coming
    actions.expect_no_model_worker()
    assert "switched off" in model_status().message
    assert not model_status().is_coming
