"""The one process that holds the language models. Each is fetched by itself, and plays once it is ready."""

import sys
import threading
import time
from functools import partial

from django.conf import settings

from corpora.actions import prompt_model, report_model_state, switch_on_only
from corpora.job_queue import JOBS, Job, Queue, defer
from corpora.machines.download import ModelUnavailableError, given_folder
from corpora.machines.interface import ModelPredictor
from corpora.machines.kinds import LanguageModel, Models
from corpora.marks import translatable
from corpora.model_play.job import LOADED, give_way_to_requests
from corpora.models import ModelWorker
from corpora.next_token.actions import ANSWER_QUESTIONS, store_vocabulary
from corpora.next_token.job import give_way_to_questions
from guessgame.worker.model_choice import BYTES_FOR_A_LARGE_MODEL, memory_bytes, too_large, wanted_models
from guessgame.worker.processes import become_the_only
from guessgame.worker.queues import run_queues
from guessgame.worker.supervisor import growing_pauses

_LONGEST_PAUSE_OFFLINE_SECONDS = 60
_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS = 1800  # Each try may cost half a gigabyte.
_PERCENT_A_LINE = 10
_HEAD_START_SECONDS = 20  # The longest that the first model has the network and the processor to itself.

_first_try_is_over = threading.Event()
_loading = threading.Lock()  # Loading takes more memory than playing.


def main() -> None:
    standing_by = "Another worker is running the models for this database. This one is standing by.\n"
    become_the_only("The models' worker", ModelWorker.LOCK, standing_by)
    for place, model in enumerate(_switch_on(wanted_models())):
        _declare_loading(model, is_first=place == 0)
    run_queues(Queue.LOADING, Queue.MODEL, Queue.LAB)


def _switch_on(wanted: Models) -> Models:
    """Gives those that there is memory for."""
    switch_on_only(wanted, ModelWorker.State.LOADING)
    memory = memory_bytes()
    left_out = too_large(wanted, memory)
    report_model_state(ModelWorker.State.TOO_LARGE, models=left_out)
    for model in left_out:
        print(
            f"{model.name} needs {BYTES_FOR_A_LARGE_MODEL / 1e9:.1f} GB of memory, and there is "
            f"{memory / 1e9:.1f} GB here. The game goes on without it.",
            flush=True,
        )
    return [model for model in wanted if model not in left_out]


def _declare_loading(model: LanguageModel, is_first: bool) -> None:
    """A job for each, so that none waits for another's download."""
    name, work = f"{__name__}.load_{model.key}", partial(_load, model, is_first)
    JOBS[name] = Job(name, work, Queue.LOADING, None, lambda: model not in LOADED, None)


def _load(model: LanguageModel, is_first: bool) -> None:
    if not is_first:
        _first_try_is_over.wait(_HEAD_START_SECONDS)
    predictor = _load_when_possible(model)
    store_vocabulary(model, predictor.vocabulary())
    report_model_state(ModelWorker.State.READY, models=[model])
    LOADED[model] = predictor
    print(f"{model.name} is ready.", flush=True)
    _first_try_is_over.set()
    prompt_model()
    defer(ANSWER_QUESTIONS, Queue.LAB)


def _give_way() -> None:
    give_way_to_questions()
    give_way_to_requests()


def _load_when_possible(model: LanguageModel) -> ModelPredictor:
    offline_pauses = growing_pauses(_LONGEST_PAUSE_OFFLINE_SECONDS)
    broken_pauses = growing_pauses(_LONGEST_PAUSE_AFTER_A_BROKEN_DOWNLOAD_SECONDS)
    last_complaint = ""
    while True:
        download = _Download(model)
        try:
            folder = model.fetch(settings.DATA_DIR, download.report)
            report_model_state(ModelWorker.State.LOADING, models=[model])
            with _loading:
                return model.load(folder, _give_way)
        except ModelUnavailableError as error:
            _first_try_is_over.set()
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
    if given_folder():
        return translatable("Its files are absent or damaged.")
    if download.has_begun:
        return translatable("Its download failed part of the way through.")
    return translatable("It cannot be downloaded, perhaps for lack of internet.")
