"""`guessgame worker`: run the models apart from a server that was started with --no-model."""

import argparse
import time
from contextlib import AbstractContextManager
from typing import Any

from corpora.machines.registry import MODEL_NAMES
from guessgame.worker.model_choice import wanted_models
from guessgame.worker.supervisor import supervised

_SECONDS_FOR_POSTGRESQL_TO_NOTICE = 0.5


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "worker",
        help=f"run {MODEL_NAMES} apart from the server",
        description=f"Run {MODEL_NAMES} for a server that was started with --no-model, on the same database. "
        "GUESSGAME_MODELS says which.",
    )
    parser.set_defaults(run=run, stopped_status=0)


def run(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    models = wanted_models()
    with django_ready():
        from corpora.actions import expect_model_worker, expect_no_model_worker

        expect_model_worker(models)
        try:
            with model_worker(), scheduler():
                print("The models' worker is running. Press Ctrl-C to stop.", flush=True)
                while True:
                    time.sleep(3600)
        finally:
            time.sleep(_SECONDS_FOR_POSTGRESQL_TO_NOTICE)
            expect_no_model_worker()


def model_worker() -> AbstractContextManager[None]:
    """Keep the models' process running for the length of the block. Django must be ready."""
    return supervised("models", "The models' worker")


def scheduler() -> AbstractContextManager[None]:
    """Likewise the process that runs every other job."""
    return supervised("scheduler", "The scheduler")
