"""Declaring a periodic job."""

from collections.abc import Callable

from procrastinate.contrib.django import app

PERIODIC_QUEUE = "periodic"

Job = Callable[[], None]


def every(*, seconds: int = 0, minutes: int = 0) -> Callable[[Job], Job]:
    """Run a function by the clock. Give seconds that divide a minute, or minutes that divide an hour.

    Runs never overlap, and those missed are made up by one. A run may be killed at any point.
    """
    # Seconds are the sixth field.
    cron = f"* * * * * */{seconds}" if seconds else f"*/{minutes} * * * *"

    def declare(job: Job) -> Job:
        name = f"{job.__module__}.{job.__name__}"

        @app.periodic(cron=cron)
        @app.task(name=name, queue=PERIODIC_QUEUE, lock=name, queueing_lock=name)
        def run(timestamp: int) -> None:
            job()

        return job

    return declare
