"""The life of GPT-2's process: become the only one, get the model, then take jobs."""

import os
import sys
import time

from django.conf import settings
from procrastinate.contrib.django import app

from corpora.actions import report_model_state
from corpora.machines.gpt2.files import ModelUnavailableError, download_folder, model_folder
from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.model_play.job import take_over_model_queue
from corpora.model_play.queue import MODEL_QUEUE
from corpora.models import ModelWorker
from guessgame.database.url import connect
from guessgame.worker.back_off import growing_pauses
from guessgame.worker.lock_holder import exit_when_closed
from guessgame.worker.questions import give_way_to_questions, start_answering

_LONGEST_PAUSE_OFFLINE_SECONDS = 60
_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS = 1800  # Each try may cost half a gigabyte.
_PERCENT_A_LINE = 10


def work() -> None:
    _become_the_only_worker()
    predictor = _load_when_possible()
    take_over_model_queue(predictor)
    start_answering(predictor)
    report_model_state(ModelWorker.State.READY)
    print("GPT-2 is ready.", flush=True)
    with app.replace_connector(app.connector.get_worker_connector()):  # type: ignore[attr-defined]
        app.run_worker(queues=[MODEL_QUEUE], delete_jobs="always")


def _become_the_only_worker() -> None:
    holder = connect(os.environ["DATABASE_URL"])
    if holder.execute("SELECT pg_try_advisory_lock(%s)", [ModelWorker.LOCK]).fetchone() != (True,):
        print("Another worker is running GPT-2 for this database. This one is standing by.", flush=True)
        holder.execute("SELECT pg_advisory_lock(%s)", [ModelWorker.LOCK])
    exit_when_closed(holder, "GPT-2's worker")


def _load_when_possible() -> Gpt2Predictor:
    offline_pauses = growing_pauses(_LONGEST_PAUSE_OFFLINE_SECONDS)
    broken_pauses = growing_pauses(_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS)
    last_complaint = ""
    report_model_state(ModelWorker.State.LOADING)
    while True:
        download = _Download()
        try:
            folder = model_folder(download_folder(settings.DATA_DIR), download.report)
            report_model_state(ModelWorker.State.LOADING)
            return Gpt2Predictor.load(folder, give_way_to_questions)
        except ModelUnavailableError as error:
            report_model_state(ModelWorker.State.UNAVAILABLE, reason=_reason_for_players(download))
            if download.has_begun or str(error) != last_complaint:
                print(f"{error} The game goes on without it, and keeps trying.", file=sys.stderr, flush=True)
            last_complaint = str(error)
        time.sleep(next(broken_pauses if download.has_begun else offline_pauses))


class _Download:
    """Tells the pages of every percent, and the terminal of every tenth."""

    def __init__(self) -> None:
        self._bytes_at_start: int | None = None
        self._percent = -1

    @property
    def has_begun(self) -> bool:
        return self._percent >= 0

    def report(self, done_bytes: int, total_bytes: int) -> None:
        if self._bytes_at_start is None:
            self._bytes_at_start = done_bytes
        if done_bytes == self._bytes_at_start:
            return  # Nothing has arrived, and offline nothing will.
        percent = 100 * done_bytes // total_bytes
        if percent != self._percent:
            report_model_state(ModelWorker.State.DOWNLOADING, percent)
        if percent // _PERCENT_A_LINE != self._percent // _PERCENT_A_LINE:
            print(
                f"Downloading GPT-2 in the background: {percent}% of {total_bytes / 1e6:.0f} MB", flush=True
            )
        self._percent = percent


def _reason_for_players(download: _Download) -> str:
    """The error itself may name paths, so only the operator sees it."""
    if os.environ.get("GUESSGAME_MODEL_DIR"):
        return "its files are absent or damaged"
    if download.has_begun:
        return "its download failed part of the way through"
    return "it cannot be downloaded, perhaps for lack of internet"
