"""Asking a model what comes next. The page that asks never waits: it looks again for the answer."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now

from corpora.errors import Refusal
from corpora.job_queue import Queue, defer_unless_waiting
from corpora.machines.kinds import LanguageModel
from corpora.models import ModelQuestion, ModelVocabulary
from corpora.next_token.queries import question_key, queue_length

ANSWER_QUESTIONS = "corpora.next_token.job.answer_questions"
QUESTIONS_A_MINUTE = 60  # For one asker.
MOST_TEXT_TOKENS = 64
MOST_WAITING = 64  # Two classes, all asking at once.

_MOST_KEPT = 300  # An answer takes 200 kB.
_LIFETIME = timedelta(minutes=10)


def ask_model(model: LanguageModel, text: str, picked: Sequence[int], asker: str) -> None:
    lately = ModelQuestion.objects.filter(asker=asker, asked_at__gt=Now() - timedelta(minutes=1))
    if lately.count() >= QUESTIONS_A_MINUTE:
        raise Refusal("You can ask {most} times a minute. Wait a few seconds.", most=QUESTIONS_A_MINUTE)
    if queue_length() >= MOST_WAITING:
        raise Refusal("{name} has a long queue just now. Wait a few seconds.", name=model.name)
    key = question_key(model, text, picked)
    question = ModelQuestion(key=key, machine=model.key, text=text, picked=list(picked), asker=asker)
    ModelQuestion.objects.bulk_create([question], ignore_conflicts=True)
    defer_unless_waiting(ANSWER_QUESTIONS, Queue.LAB)


def store_answer(question: ModelQuestion, **answer: object) -> None:
    ModelQuestion.objects.filter(pk=question.pk).update(is_answered=True, **answer)


def forget_old_questions() -> None:
    surplus = ModelQuestion.objects.order_by("-pk").values("pk")[_MOST_KEPT:]
    ModelQuestion.objects.filter(Q(asked_at__lt=Now() - _LIFETIME) | Q(pk__in=surplus)).delete()


def store_vocabulary(model: LanguageModel, tokens: Iterable[bytes]) -> None:
    in_hex = " ".join(token.hex() for token in tokens)
    ModelVocabulary.objects.update_or_create(machine=model.key, defaults={"tokens_in_hex": in_hex})
