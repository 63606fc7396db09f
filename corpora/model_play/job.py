"""The language models' background play. Only the worker that holds them imports this."""

import logging
from collections import defaultdict

from corpora.actions import prompt_model, store_model_plays
from corpora.job_queue import Queue, job
from corpora.machines.interface import ModelPredictor
from corpora.machines.kinds import LanguageModel
from corpora.machines.word_forecasts import words_to_json
from corpora.models import MachinePlay, Passage
from corpora.queries import next_model_batch

logger = logging.getLogger(__name__)

LOADED: dict[LanguageModel, ModelPredictor] = {}
# Forgotten at the next start, since the cause may have been a lack of memory.
_set_aside: defaultdict[LanguageModel, set[int]] = defaultdict(set)


@job(queue=Queue.MODEL)
def play_passages() -> None:
    for model, predictor in list(LOADED.items()):
        _play_next_batch(model, predictor, _set_aside[model])


def _play_next_batch(model: LanguageModel, predictor: ModelPredictor, set_aside: set[int]) -> None:
    if passages := next_model_batch(set_aside, [model]):
        store_model_plays(_plays_of(passages, model, predictor, set_aside))
        prompt_model()


def _plays_of(
    passages: list[Passage], model: LanguageModel, predictor: ModelPredictor, set_aside: set[int]
) -> list[MachinePlay]:
    """A batch that fails is played singly, so that one passage cannot hold up the rest."""
    try:
        return [
            MachinePlay(
                passage=passage,
                machine=model.key,
                symbol_forecasts=symbols.to_bytes(),
                word_forecasts=words_to_json(words),
            )
            for passage, (symbols, words) in zip(passages, predictor.play_all(passages), strict=True)
        ]
    except Exception:
        if len(passages) == 1:
            logger.exception("%s could not play passage %s, which is set aside", model.name, passages[0].pk)
            set_aside.add(passages[0].pk)
            return []
    return [play for passage in passages for play in _plays_of([passage], model, predictor, set_aside)]
