"""Reads of the lab's questions to the language models."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache

from corpora.machines.kinds import LanguageModel
from corpora.models import ModelQuestion, ModelVocabulary, ModelWorker
from corpora.queries import model_worker_is_alive


def question_key(model: LanguageModel, text: str, picked: Sequence[int]) -> str:
    return hashlib.sha256(json.dumps([model.key, text, list(picked)]).encode()).hexdigest()


def question_about(model: LanguageModel, text: str, picked: Sequence[int]) -> ModelQuestion | None:
    return ModelQuestion.objects.filter(key=question_key(model, text, picked)).first()


def waiting_questions(model: LanguageModel, most: int) -> list[ModelQuestion]:
    return list(ModelQuestion.objects.filter(machine=model.key, is_answered=False).order_by("pk")[:most])


def queue_length() -> int:
    return ModelQuestion.objects.filter(is_answered=False).count()


def model_takes_questions(model: LanguageModel) -> bool:
    ready = ModelWorker.objects.filter(machine=model.key, state=ModelWorker.State.READY)
    return ready.exists() and model_worker_is_alive()


@cache
def model_vocabulary(model: LanguageModel) -> list[bytes]:
    """Each token's bytes. It is stored before the model first takes a question."""
    in_hex = ModelVocabulary.objects.get(machine=model.key).tokens_in_hex
    return [bytes.fromhex(token) for token in in_hex.split(" ")]
