"""The queue of GPT-2's background play.

Jobs are deferred by name, which keeps their code, and GPT-2, out of the web process.
"""

from contextlib import suppress

from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob
from procrastinate.exceptions import AlreadyEnqueued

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
