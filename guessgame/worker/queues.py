"""Running declared jobs with procrastinate."""

import asyncio
import logging
import os
import signal
from datetime import timedelta
from typing import Any

from asgiref.sync import async_to_sync
from procrastinate import BaseRetryStrategy, RetryDecision, jobs
from procrastinate.contrib.django import app

from corpora.job_queue import JOBS, Job, Queue, defer
from guessgame.worker.processes import child_process

logger = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 60
# A new job is announced at once. Looking finds retries, and one announced at an unlucky instant.
_SECONDS_BETWEEN_LOOKS = {Queue.SCHEDULER: 5, Queue.LOADING: 60, Queue.MODEL: 5, Queue.LAB: 2}


class _GrowingPauses(BaseRetryStrategy):
    def get_retry_decision(self, *, exception: BaseException, job: jobs.Job) -> RetryDecision:
        seconds = min(2**job.attempts, _LONGEST_PAUSE_SECONDS)
        # Procrastinate logs only the failures that it will not retry.
        logger.error("%s failed. Trying it again in %s s", job.task_name, seconds, exc_info=exception)
        return RetryDecision(retry_in={"seconds": seconds})


def run_queues(*queues: Queue) -> None:
    """For ever. The caller must be their only worker, and have imported the modules of their jobs."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Any other way of stopping waits for the jobs.
    for queue in queues:
        # What a dead worker or another release left says nothing that the tables do not.
        for left in app.job_manager.list_jobs(queue=queue):
            async_to_sync(app.job_manager.finish_job)(left, jobs.Status.FAILED, delete_job=True)
        for job in _jobs_of(queue):
            _register(job)
            defer(job.name, queue)
    with app.replace_connector(app.connector.get_worker_connector()):  # type: ignore[attr-defined]
        asyncio.run(_work(queues))


def _jobs_of(queue: Queue) -> list[Job]:
    return [job for job in JOBS.values() if job.queue == queue]


def _register(job: Job) -> None:
    # The clock retries a periodic job, and leaves at most one run of it waiting.
    options: dict[str, Any] = {"queueing_lock": job.name} if job.every else {"retry": _GrowingPauses()}

    @app.task(name=job.name, queue=job.queue, lock=job.name, **options)
    def task(timestamp: int = 0) -> None:
        if not job.as_long_as:
            _call(job)
        while job.as_long_as and job.as_long_as():
            _call(job)

    if job.every:
        app.periodic(cron=_cron(job.every))(task)


def _cron(every: timedelta) -> str:
    minutes, seconds = divmod(int(every.total_seconds()), 60)
    return f"*/{minutes} * * * *" if minutes else f"* * * * * */{seconds}"  # Seconds are the sixth field.


def _call(job: Job) -> None:
    if not job.time_limit:
        return job.work()
    with child_process("job", job.name, str(job.time_limit.total_seconds())) as child:
        if status := child.wait():
            raise ChildProcessError(f"Its process ended with status {status}.")


async def _work(queues: tuple[Queue, ...]) -> None:
    async with app.open_async():
        workers = [
            app.run_worker_async(
                queues=[queue],
                concurrency=len(_jobs_of(queue)),  # So that none waits for another.
                fetch_job_polling_interval=_SECONDS_BETWEEN_LOOKS[queue],
                delete_jobs="always",
                install_signal_handlers=False,
            )
            for queue in queues
            if _jobs_of(queue)
        ]
        await asyncio.wait(map(asyncio.create_task, workers), return_when=asyncio.FIRST_COMPLETED)
        os._exit(1)  # With one queue stopped it would look alive, so it starts afresh.
