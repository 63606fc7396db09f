"""Reads of the lab's questions to its model."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache

from corpora.machines.registry import LAB_MODEL
from corpora.models import ModelQuestion, ModelVocabulary, ModelWorker
from corpora.queries import model_worker_is_alive


def question_key(text: str, picked: Sequence[int]) -> str:
    return hashlib.sha256(json.dumps([text, list(picked)]).encode()).hexdigest()


def question_about(text: str, picked: Sequence[int]) -> ModelQuestion | None:
    return ModelQuestion.objects.filter(key=question_key(text, picked)).first()


def waiting_questions(most: int) -> list[ModelQuestion]:
    return list(ModelQuestion.objects.filter(is_answered=False).order_by("pk")[:most])


def queue_length() -> int:
    return ModelQuestion.objects.filter(is_answered=False).count()


def model_takes_questions() -> bool:
    ready = ModelWorker.objects.filter(machine=LAB_MODEL.key, state=ModelWorker.State.READY)
    return ready.exists() and model_worker_is_alive()


@cache
def model_vocabulary() -> list[bytes]:
    """Each token's bytes. It is stored before the model first takes a question."""
    return [bytes.fromhex(token) for token in ModelVocabulary.objects.get().tokens_in_hex.split()]
