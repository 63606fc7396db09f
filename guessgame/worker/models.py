"""The one process that holds the language models. It loads them in turn, and each plays once it is ready."""

import os
import sys
import time

from django.conf import settings

from corpora.actions import prompt_model, report_model_state
from corpora.job_queue import Queue, defer, job
from corpora.machines.download import ModelUnavailableError
from corpora.machines.interface import ModelPredictor
from corpora.machines.kinds import LanguageModel
from corpora.machines.registry import LAB_MODEL, LANGUAGE_MODELS, MODEL_NAMES
from corpora.model_play.job import LOADED
from corpora.models import ModelWorker
from corpora.next_token.actions import ANSWER_QUESTIONS, store_vocabulary
from corpora.next_token.job import give_way_to_questions
from guessgame.worker.processes import become_the_only
from guessgame.worker.queues import run_queues
from guessgame.worker.supervisor import growing_pauses

_LONGEST_PAUSE_OFFLINE_SECONDS = 60
_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS = 1800  # Each try may cost half a gigabyte.
_PERCENT_A_LINE = 10


def main() -> None:
    standing_by = f"Another worker is running {MODEL_NAMES} for this database. This one is standing by.\n"
    become_the_only(f"{MODEL_NAMES}'s worker", ModelWorker.LOCK, standing_by)
    report_model_state(ModelWorker.State.LOADING)
    run_queues(Queue.LOADING, Queue.MODEL, Queue.LAB)


@job(queue=Queue.LOADING, as_long_as=lambda: len(LOADED) < len(LANGUAGE_MODELS))
def load_next_model() -> None:
    model = LANGUAGE_MODELS[len(LOADED)]
    predictor = _load_when_possible(model)
    if model is LAB_MODEL:
        store_vocabulary(predictor.vocabulary())
    report_model_state(ModelWorker.State.READY, models=[model])
    LOADED[model] = predictor
    print(f"{model.name} is ready.", flush=True)
    prompt_model()
    defer(ANSWER_QUESTIONS, Queue.LAB)


def _load_when_possible(model: LanguageModel) -> ModelPredictor:
    offline_pauses = growing_pauses(_LONGEST_PAUSE_OFFLINE_SECONDS)
    broken_pauses = growing_pauses(_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS)
    last_complaint = ""
    while True:
        download = _Download(model)
        try:
            folder = model.fetch(settings.DATA_DIR, download.report)
            report_model_state(ModelWorker.State.LOADING, models=[model])
            return model.load(folder, give_way_to_questions)
        except ModelUnavailableError as error:
            reason = _reason_for_players(download)
            report_model_state(ModelWorker.State.UNAVAILABLE, reason=reason, models=[model])
            if download.has_begun or str(error) != last_complaint:
                print(f"{error} The game goes on without it, and keeps trying.", file=sys.stderr, flush=True)
            last_complaint = str(error)
        time.sleep(next(broken_pauses if download.has_begun else offline_pauses))


class _Download:
    """Tells the pages of every percent, and the terminal of every tenth."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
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
            report_model_state(ModelWorker.State.DOWNLOADING, percent, models=[self._model])
        if percent // _PERCENT_A_LINE != self._percent // _PERCENT_A_LINE:
            share = f"{percent}% of {total_bytes / 1e6:.0f} MB"
            print(f"Downloading {self._model.name} in the background: {share}", flush=True)
        self._percent = percent


def _reason_for_players(download: _Download) -> str:
    """The error itself may name paths, so only the operator sees it."""
    if os.environ.get("GUESSGAME_MODEL_DIR"):
        return "its files are absent or damaged"
    if download.has_begun:
        return "its download failed part of the way through"
    return "it cannot be downloaded, perhaps for lack of internet"
