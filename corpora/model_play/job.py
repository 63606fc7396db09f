"""What the worker that holds GPT-2 does with it. No other process imports this."""

import logging

from procrastinate.contrib.django import app

from corpora.actions import store_model_plays
from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.machines.machines import GPT2
from corpora.machines.word_forecasts import words_to_json
from corpora.model_play.queue import MODEL_QUEUE, PLAY_NEXT_BATCH, forget_interrupted_jobs, prompt_model
from corpora.models import MachinePlay, Passage
from corpora.queries import next_model_batch

logger = logging.getLogger(__name__)


def take_over_model_queue(predictor: Gpt2Predictor) -> None:
    """The caller must be the queue's only worker."""
    set_aside: set[int] = (
        set()
    )  # Forgotten at the next start, since the cause may have been a lack of memory.

    @app.task(name=PLAY_NEXT_BATCH, queue=MODEL_QUEUE)
    def play_next_batch() -> None:
        _play_next_batch(predictor, set_aside)

    forget_interrupted_jobs(MODEL_QUEUE)  # Their passages are still wanted, so the next job finds them.
    prompt_model()


def _play_next_batch(predictor: Gpt2Predictor, set_aside: set[int]) -> None:
    if passages := next_model_batch(set_aside):
        store_model_plays(_plays_of(passages, predictor, set_aside))
        prompt_model()


def _plays_of(passages: list[Passage], predictor: Gpt2Predictor, set_aside: set[int]) -> list[MachinePlay]:
    """A batch that fails is played singly, so that one passage cannot hold up the rest."""
    try:
        return [
            MachinePlay(
                passage=passage,
                machine=GPT2.key,
                symbol_forecasts=symbols.to_bytes(),
                word_forecasts=words_to_json(words),
            )
            for passage, (symbols, words) in zip(passages, predictor.play_all(passages), strict=True)
        ]
    except Exception:
        if len(passages) == 1:
            logger.exception("GPT-2 could not play passage %s, which is set aside", passages[0].pk)
            set_aside.add(passages[0].pk)
            return []
    return [play for passage in passages for play in _plays_of([passage], predictor, set_aside)]
