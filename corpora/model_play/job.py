"""The language models' background play. Only the worker that holds them imports this."""

import logging
import time
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import prefetch_related_objects

from corpora.actions import prompt_model, store_model_plays
from corpora.job_queue import Queue, job
from corpora.machines.interface import ModelPredictor
from corpora.machines.kinds import LanguageModel, Models
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.machines.word_forecasts import words_to_json
from corpora.models import MachinePlay, Passage
from corpora.queries import requested_batch, stock_batch
from corpora.text.languages import LANGUAGES

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 1.0

LOADED: dict[LanguageModel, ModelPredictor] = {}
# Forgotten at the next start, since the cause may have been a lack of memory.
_set_aside: defaultdict[LanguageModel, set[int]] = defaultdict(set)
# Batches that have been begun. All but the last have paused for it.
_under_way: list["_Batch"] = []


@dataclass
class _Batch:
    gives_way_to: Models  # Whose requests are more urgent.
    looked_at: float = field(default_factory=time.monotonic)


@job(queue=Queue.MODEL)
def play_passages() -> None:
    """Every model's requests come before any model's stock. Otherwise the quicker model goes first."""
    if not _play_requests(LANGUAGE_MODELS):
        for model in _loaded(LANGUAGE_MODELS):
            _play(model, stock_batch(model, _set_aside[model]), gives_way_to=LANGUAGE_MODELS)


def give_way_to_requests() -> None:
    """Called between forward passes, since a large model's batch is too long to wait for."""
    batch = _under_way[-1]
    if time.monotonic() - batch.looked_at >= _SECONDS_BETWEEN_LOOKS:
        _play_requests(batch.gives_way_to)
        batch.looked_at = time.monotonic()


def _loaded(models: Models) -> Models:
    return [model for model in models if model in LOADED]


def _play_requests(models: Models) -> bool:
    """A batch for each model. Says whether there was any."""
    was_any = False
    for model in _loaded(models):
        passages = requested_batch(model, _set_aside[model])
        _play(model, passages, gives_way_to=LANGUAGE_MODELS[: LANGUAGE_MODELS.index(model)])
        was_any |= bool(passages)
    return was_any


def _play(model: LanguageModel, passages: list[Passage], gives_way_to: Models) -> None:
    if not passages:
        return
    prefetch_related_objects(passages, "corpus")
    _under_way.append(_Batch(gives_way_to))
    try:
        for code in dict.fromkeys(passage.corpus.language for passage in passages):
            alike = [passage for passage in passages if passage.corpus.language == code]
            predictor = LOADED[model].in_language(LANGUAGES[code])
            store_model_plays(_plays_of(alike, model, predictor, _set_aside[model]))
    finally:
        _under_way.pop()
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
