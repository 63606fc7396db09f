"""Runs the periodic jobs that each feature's `jobs.py` declares."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from procrastinate.contrib.django import app

from corpora.model_play.queue import forget_interrupted_jobs
from games.shared.schedule import PERIODIC_QUEUE

# A laptop may never be serving on the hour, so what fell due before the start is run at the start.
_SECONDS_MADE_UP = 3600


def work() -> None:
    """The caller must be the queue's only worker."""
    for module in filter(find_spec, (f"games.{feature}.jobs" for feature in settings.FEATURES)):
        import_module(module)
    forget_interrupted_jobs(PERIODIC_QUEUE)
    app.periodic_defaults["max_delay"] = _SECONDS_MADE_UP
    with app.replace_connector(app.connector.get_worker_connector()):  # type: ignore[attr-defined]
        app.run_worker(
            queues=[PERIODIC_QUEUE],
            concurrency=len(app.periodic_registry.periodic_tasks),  # So that none waits for another.
            delete_jobs="always",
        )
