"""Writes to corpora, passages and the machines' stored play. See also `imports` and `moderation`."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from corpora.job_queue import Queue, defer_unless_waiting
from corpora.machines.kinds import Models
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.models import Corpus, Import, MachinePlay, ModelWorker, Passage
from corpora.queries import awaiting_model, model_worker_is_alive

_BUILT_IN_LOCK = 0x5348414E  # Any number that no other advisory lock in the database uses.
_JUST_REQUESTED = timedelta(seconds=2)
_ROWS_A_STATEMENT = 1000


@transaction.atomic
def store_built_in_corpora(
    corpora: Sequence[Corpus], passages: Sequence[Passage], plays: Sequence[MachinePlay]
) -> None:
    """Store all or nothing, unless another process got there first."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_BUILT_IN_LOCK])
    if Corpus.objects.filter(slug__in=[corpus.slug for corpus in corpora]).exists():
        return
    store_corpora(corpora, passages, plays)


@transaction.atomic
def store_corpora(
    corpora: Sequence[Corpus], passages: Sequence[Passage], plays: Sequence[MachinePlay]
) -> None:
    Corpus.objects.bulk_create(corpora)
    Passage.objects.bulk_create(passages, batch_size=_ROWS_A_STATEMENT)
    MachinePlay.objects.bulk_create(plays, batch_size=_ROWS_A_STATEMENT)


@transaction.atomic
def delete_corpus(corpus: Corpus) -> None:
    """Passages that have been played stay, hidden, for the sake of their results."""
    # Hiding locks the rows first, so a round that is starting has marked its passage before we look.
    corpus.passages.update(hidden=True)
    corpus.passages.exclude(Q(is_used=True) | Q(pool=Passage.Pool.DAILY)).delete()
    Import.objects.filter(corpus=corpus).delete()
    # A saved one keeps its row, so that a lesson planned from it says so and does not change language.
    Corpus.objects.filter(pk=corpus.pk, is_draft=True).delete()
    Corpus.objects.filter(pk=corpus.pk).update(is_deleted=True, is_public=False, owner=None)


def delete_private_corpora(owner_id: int) -> None:
    for corpus in Corpus.objects.filter(owner=owner_id, is_public=False):
        delete_corpus(corpus)


def note_played(passage: Passage) -> None:
    """A round has begun on it: a model should play it next, or else replace it in the stock."""
    if not passage.is_used and Passage.objects.filter(pk=passage.pk, is_used=False).update(is_used=True):
        _prompt_model_on_commit()
    # Newcomers are all dealt one passage, and would queue on its row.
    if not passage.model_requested_at or timezone.now() - passage.model_requested_at > _JUST_REQUESTED:
        request_model_play(passage)


def request_model_play(passage: Passage) -> None:
    """Put the passage ahead of the stock, unless every model has played it or cannot. Safe to repeat."""
    if awaiting_model().filter(pk=passage.pk).update(model_requested_at=Now()):
        _prompt_model_on_commit()


def store_model_plays(plays: Sequence[MachinePlay]) -> None:
    MachinePlay.objects.bulk_create(plays, ignore_conflicts=True)


def report_model_state(
    state: ModelWorker.State, percent: int = 0, reason: str = "", models: Models = LANGUAGE_MODELS
) -> None:
    report = {"state": state, "percent": percent, "reason": reason}
    for model in models:
        ModelWorker.objects.update_or_create(machine=model.key, defaults=report)


def switch_on_only(models: Models, state: ModelWorker.State) -> None:
    ModelWorker.objects.exclude(machine__in=[model.key for model in models]).delete()
    report_model_state(state, models=models)


def expect_model_worker(models: Models = LANGUAGE_MODELS) -> None:
    if not model_worker_is_alive():
        switch_on_only(models, ModelWorker.State.STARTING)


def expect_no_model_worker() -> None:
    """Unless one is running apart from this server."""
    if not model_worker_is_alive():
        ModelWorker.objects.all().delete()


def _prompt_model_on_commit() -> None:
    # Any sooner, and the worker could look before there was anything to see.
    transaction.on_commit(prompt_model, robust=True)


def prompt_model() -> None:
    """Have the language models look for passages to play."""
    defer_unless_waiting("corpora.model_play.job.play_passages", Queue.MODEL)
