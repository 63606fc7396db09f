"""The thread that answers the lab. While it works, the scoring of passages stops between forward passes."""

import os
import threading
import traceback

from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.machines.gpt2.tokenizer import END_OF_TEXT
from corpora.models import ModelQuestion
from corpora.next_token.actions import forget_old_questions, store_vocabulary
from corpora.next_token.job import answer_together
from corpora.next_token.queries import waiting_questions
from guessgame.database.url import connect

_QUESTIONS_A_PASS = 12
_SECONDS_BETWEEN_TIDYINGS = 60

_answering = threading.Lock()


def give_way_to_questions() -> None:
    with _answering:
        pass


def start_answering(predictor: Gpt2Predictor) -> None:
    store_vocabulary(map(predictor.tokenizer.token_bytes, range(END_OF_TEXT + 1)))
    threading.Thread(target=_answer_or_exit, args=(predictor,), daemon=True).start()


def _answer_or_exit(predictor: Gpt2Predictor) -> None:
    """Without this thread the worker would look ready and never answer, so its end is the worker's."""
    try:
        _answer_for_ever(predictor)
    finally:
        traceback.print_exc()
        os._exit(1)


def _answer_for_ever(predictor: Gpt2Predictor) -> None:
    listener = connect(os.environ["DATABASE_URL"])
    listener.execute(f"LISTEN {ModelQuestion.CHANNEL}")
    while True:
        forget_old_questions()
        if questions := waiting_questions(_QUESTIONS_A_PASS):
            # Let go after each pass, so that a busy lab slows the scoring and never stops it.
            with _answering:
                answer_together(questions, predictor)
        list(listener.notifies(timeout=0 if questions else _SECONDS_BETWEEN_TIDYINGS, stop_after=1))
