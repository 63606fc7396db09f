"""Which passages GPT-2 is given, in what order, and what players are told meanwhile."""

from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.utils import timezone
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora import actions
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.queries import STOCK_A_POOL, model_status, next_model_batch

pytestmark = pytest.mark.django_db


def add_passages(count, pool, difficulty=1, language="en", **fields):
    corpus, _ = Corpus.objects.get_or_create(slug=language, language=language, is_public=True)
    return Passage.objects.bulk_create(
        Passage(corpus=corpus, pool=pool, difficulty=difficulty, **fields) for _ in range(count)
    )


def work_until_idle():
    batches = []
    while batch := next_model_batch():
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
    assert next_model_batch() == [later, earlier]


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
