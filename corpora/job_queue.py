"""Declaring and deferring background jobs, which procrastinate keeps and `guessgame.worker` runs.

A job takes no arguments: it finds its work in the tables. So it may be killed at any point, and a worker
that starts need only run each of its jobs once to make up for whatever was missed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob

Work = Callable[[], None]


class Queue(StrEnum):
    SCHEDULER = "scheduler"
    # These three are in the process that holds the language models.
    LOADING = "loading"
    MODEL = "model"
    LAB = "lab"


@dataclass(frozen=True)
class Job:
    name: str
    work: Work
    queue: Queue
    every: timedelta | None
    as_long_as: Callable[[], bool] | None
    time_limit: timedelta | None


JOBS: dict[str, Job] = {}


def job(
    *,
    queue: Queue = Queue.SCHEDULER,
    every: timedelta | None = None,
    as_long_as: Callable[[], bool] | None = None,
    time_limit: timedelta | None = None,
) -> Callable[[Work], Work]:
    """Declare a job, whose name is the function's dotted path. Runs of one job never overlap.

    `every` is seconds that divide a minute, or minutes that divide an hour. With `as_long_as`, the function
    is called over and over while that holds. With a `time_limit`, each call has a process of its own.
    """

    def declare(work: Work) -> Work:
        name = f"{work.__module__}.{work.__name__}"
        JOBS[name] = Job(name, work, queue, every, as_long_as, time_limit)
        return work

    return declare


def defer(name: str, queue: Queue = Queue.SCHEDULER) -> None:
    """By name, which keeps the job's code out of the caller's process. It is part of any open transaction."""
    app.configure_task(name, queue=queue, lock=name).defer()


def defer_unless_waiting(name: str, queue: Queue = Queue.SCHEDULER) -> None:
    """Only for work that has been committed, since the job that is waiting may begin at any moment."""
    if not ProcrastinateJob.objects.filter(task_name=name, status="todo").exists():
        defer(name, queue)
