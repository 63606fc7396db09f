"""Jobs that have a process of their own, and the real scheduler that starts them."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import psutil
import pytest
from django.db import connection, transaction
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora.imports.actions import queue_import
from corpora.job_queue import Job, Queue
from corpora.models import Import
from games.accounts.models import Player
from guessgame.worker.processes import child_process
from guessgame.worker.queues import _call
from tests.setup.processes import has_ended
from tests.support.live_site import wait_until
from tests.texts.importing import GERMAN
from tests.worker import faulty_jobs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def database(cluster_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"{cluster_url.rpartition('/')[0]}/{connection.settings_dict['NAME']}")
    connection.cursor().execute("DELETE FROM procrastinate_jobs")  # Django's flush leaves other tests' jobs.


@pytest.fixture
def teacher():
    return Player.objects.create(name="Weber", name_key="weber")


def next_reader(scheduler):
    """Python may start other children for a moment, as it looks for a library."""
    readers = []

    def find():
        with suppress(psutil.Error):
            children = psutil.Process(scheduler.pid).children()
            readers.extend(each for each in children if "corpora.jobs.read_import" in each.cmdline())
        return readers

    wait_until(find, "an import has its process")
    return readers[0]


@pytest.mark.parametrize("work", [faulty_jobs.hang, faulty_jobs.crash])
def test_a_job_that_hangs_or_crashes_only_fails(work, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    job = Job(f"{work.__module__}.{work.__name__}", work, Queue.SCHEDULER, None, None, timedelta(seconds=0.2))
    with pytest.raises(ChildProcessError):
        _call(job)


def test_an_import_and_its_job_are_stored_together(teacher):
    with transaction.atomic():
        queue_import(teacher.pk, "de", "faehre.txt", GERMAN.encode())
        assert ProcrastinateJob.objects.get().task_name == "corpora.jobs.read_import"
        transaction.set_rollback(True)
    assert not ProcrastinateJob.objects.exists()


def test_an_import_left_with_no_job_is_read_though_its_scheduler_and_then_its_reader_are_killed(teacher):
    Import.objects.create(owner=teacher, language="de", file_name="faehre.txt", content=GERMAN.encode())
    with child_process("scheduler") as first:
        reader = next_reader(first)
        with child_process("scheduler") as standby:
            first.kill()
            wait_until(lambda: has_ended(reader), "the reader ends with its scheduler")
            next_reader(standby).kill()
            wait_until(Import.objects.filter(is_over=True).exists, "the import is read")
    assert Import.objects.get().corpus.passages.exists()
