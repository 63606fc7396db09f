"""The real process that runs periodic jobs, on the test database."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from procrastinate.contrib.django.models import ProcrastinateJob

from games.accounts.models import Player
from guessgame.worker.processes import child_process
from tests.support.live_site import PATIENCE_SECONDS, wait_until

pytestmark = pytest.mark.django_db(transaction=True)

HOUSEKEEPING = "games.people.jobs.keep_house"


def test_a_job_that_fell_due_runs_though_its_last_run_was_killed_and_an_outage_ends_the_worker(
    cluster_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", f"{cluster_url.rpartition('/')[0]}/{connection.settings_dict['NAME']}")
    connection.cursor().execute("DELETE FROM procrastinate_jobs")  # Django's flush leaves other tests' jobs.
    Player.objects.create(name="Idle", name_key="idle")
    Player.objects.update(created_at=timezone.now() - timedelta(days=31))
    connection.cursor().execute(
        "INSERT INTO procrastinate_jobs (queue_name, task_name, lock, status)"
        " VALUES ('scheduler', %s, %s, 'doing')",
        [HOUSEKEEPING, HOUSEKEEPING],
    )
    with child_process("scheduler") as worker:
        wait_until(lambda: worker.poll() or not Player.objects.exists(), "the idle guest is cleared away")
        wait_until(lambda: worker.poll() or not ProcrastinateJob.objects.exists(), "no job is left behind")
        assert worker.poll() is None

        # A run whose end could not be recorded would block the rest, unless the worker starts afresh.
        connection.cursor().execute(
            "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND datname = current_database()"
        )
        assert worker.wait(PATIENCE_SECONDS) == 1
