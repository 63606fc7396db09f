"""The queue of GPT-2's background play.

Jobs are deferred by name, which keeps their code, and GPT-2, out of the web process.
"""

from contextlib import suppress

from asgiref.sync import async_to_sync
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob
from procrastinate.exceptions import AlreadyEnqueued
from procrastinate.jobs import Status

MODEL_QUEUE = "model"
PLAY_NEXT_BATCH = "play_next_batch"

_BACKGROUND_PRIORITY = -10  # Below that of any job deferred without one.


def prompt_model() -> None:
    """Have GPT-2 look for passages to play. The job names none, so one waiting job serves every request."""
    # The queueing lock alone would do, but each clash with it puts an error in PostgreSQL's log.
    if not ProcrastinateJob.objects.filter(queueing_lock=PLAY_NEXT_BATCH, status="todo").exists():
        with suppress(AlreadyEnqueued):
            app.configure_task(
                PLAY_NEXT_BATCH,
                queue=MODEL_QUEUE,
                priority=_BACKGROUND_PRIORITY,
                lock=PLAY_NEXT_BATCH,
                queueing_lock=PLAY_NEXT_BATCH,
            ).defer()


def forget_interrupted_jobs(queue: str) -> None:
    """For a queue's only worker, as it starts: whatever is under way was a dead worker's."""
    for job in app.job_manager.list_jobs(queue=queue, status=Status.DOING.value):
        async_to_sync(app.job_manager.finish_job)(job, Status.FAILED, delete_job=True)
