"""The process that runs the jobs declared in each `jobs.py`."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings

from corpora.job_queue import Queue
from guessgame.worker.queues import run_queues


def main() -> None:
    for package in ("corpora", *(f"games.{feature}" for feature in settings.FEATURES)):
        if find_spec(f"{package}.jobs"):
            import_module(f"{package}.jobs")
    run_queues(Queue.SCHEDULER)
