"""Runs the jobs that `games.jobs` declares."""

import importlib
import pkgutil

from procrastinate.contrib.django import app

from corpora.model_play.queue import forget_interrupted_jobs
from games import jobs
from games.jobs.schedule import PERIODIC_QUEUE

# A laptop may never be serving on the hour, so what fell due before the start is run at the start.
_SECONDS_MADE_UP = 3600


def work() -> None:
    """The caller must be the queue's only worker."""
    for module in pkgutil.iter_modules(jobs.__path__, prefix=f"{jobs.__name__}."):
        importlib.import_module(module.name)
    forget_interrupted_jobs(PERIODIC_QUEUE)
    app.periodic_defaults["max_delay"] = _SECONDS_MADE_UP
    with app.replace_connector(app.connector.get_worker_connector()):  # type: ignore[attr-defined]
        app.run_worker(
            queues=[PERIODIC_QUEUE],
            concurrency=len(app.periodic_registry.periodic_tasks),  # So that none waits for another.
            delete_jobs="always",
        )
