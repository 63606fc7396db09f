"""Reads of passages and of the machines' stored play."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower, Now

from corpora.machines.forecasts import Forecast, SymbolForecasts
from corpora.machines.machines import GPT2
from corpora.machines.word_forecasts import words_from_json
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.text.languages import ENGLISH

STOCK_A_POOL = 24

_STOCKED_POOLS = (Passage.Pool.RANKED, Passage.Pool.OPEN)
_LARGEST_BATCH = 8
# Weeks of play without GPT-2 must not become hours of catching up. A result page asks again.
_REQUEST_LIFETIME = timedelta(hours=24)
_STATE_MESSAGES = {
    ModelWorker.State.STARTING: "GPT-2 is starting.",
    ModelWorker.State.DOWNLOADING: "GPT-2 is being downloaded: {percent}% so far.",
    ModelWorker.State.LOADING: "GPT-2 is loading.",
    ModelWorker.State.READY: "GPT-2 is playing. Its answers will appear here.",
    ModelWorker.State.UNAVAILABLE: "GPT-2 is missing because {reason}; the server keeps trying.",
}


@dataclass(frozen=True)
class ModelStatus:
    is_coming: bool  # Whether a page that lacks GPT-2's play should keep waiting for it.
    message: str  # For players.


def has_starter_corpora() -> bool:
    return Corpus.objects.filter(is_starter=True).exists()


def has_playable_passages() -> bool:
    return Passage.objects.filter(hidden=False, corpus__is_public=True).exists()


def playable_passages(pool: str, language_code: str) -> QuerySet[Passage]:
    """What may be drawn for anyone."""
    return Passage.objects.filter(
        pool=pool, corpus__language=language_code, corpus__is_public=True, hidden=False
    )


def open_passages(corpus: Corpus) -> QuerySet[Passage]:
    return corpus.passages.filter(pool=Passage.Pool.OPEN, hidden=False)


def listed_corpora() -> QuerySet[Corpus]:
    """Everyone's, each with its number of open passages. Narrow it before showing it."""
    is_open = Q(passages__pool=Passage.Pool.OPEN, passages__hidden=False)
    listed = Corpus.objects.filter(is_deleted=False).annotate(size=Count("passages", is_open))
    return listed.order_by(Lower("title"))


def public_corpora() -> QuerySet[Corpus]:
    return listed_corpora().filter(is_public=True)


def own_corpora(teacher_id: int) -> QuerySet[Corpus]:
    return listed_corpora().filter(owner=teacher_id)


def corpora_for_teacher(teacher_id: int) -> QuerySet[Corpus]:
    """What a teacher may plan lessons from: the public corpora, and their own."""
    has_open = Passage.objects.filter(corpus=OuterRef("pk"), pool=Passage.Pool.OPEN, hidden=False)
    theirs = Q(is_public=True) | Q(owner=teacher_id, is_draft=False)
    return Corpus.objects.filter(theirs, Exists(has_open), is_deleted=False).order_by(Lower("title"))


def symbol_forecasts_for(passage: Passage) -> dict[str, SymbolForecasts]:
    """By machine key."""
    plays = _plays(passage).filter(symbol_forecasts__isnull=False).values_list("machine", "symbol_forecasts")
    return {machine: SymbolForecasts.from_bytes(bytes(stored or b"")) for machine, stored in plays}


def word_forecasts_for(passage: Passage) -> dict[str, tuple[Forecast, ...]]:
    """By machine key."""
    plays = _plays(passage).filter(word_forecasts__isnull=False).values_list("machine", "word_forecasts")
    return {machine: words_from_json(stored or []) for machine, stored in plays}


def played_by_model() -> Exists:
    """For filtering or ordering passages by whether GPT-2 has played them."""
    return Exists(MachinePlay.objects.filter(passage=OuterRef("pk"), machine=GPT2.key))


def awaiting_model() -> QuerySet[Passage]:
    """The passages that GPT-2 can play and has not."""
    return Passage.objects.filter(~played_by_model(), corpus__language=ENGLISH.code)


def next_model_batch(set_aside: Collection[int] = ()) -> list[Passage]:
    """The passages asked for most lately. Failing those, some that the stock is short of."""
    requested = awaiting_model().filter(model_requested_at__gt=Now() - _REQUEST_LIFETIME)
    latest = requested.exclude(pk__in=set_aside).order_by("-model_requested_at")
    return list(latest[:_LARGEST_BATCH]) or _stock_batch(set_aside)


def model_status() -> ModelStatus:
    worker = ModelWorker.objects.first()
    if worker is None:
        return ModelStatus(False, "GPT-2 is switched off on this server.")
    state = ModelWorker.State(worker.state)
    if state != ModelWorker.State.STARTING and not model_worker_is_alive():
        return ModelStatus(True, "GPT-2 has stopped and is being restarted.")
    return ModelStatus(True, _STATE_MESSAGES[state].format(percent=worker.percent, reason=worker.reason))


def model_worker_is_alive() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE datname = current_database() AND locktype = 'advisory' AND objid = %s AND granted",
            [ModelWorker.LOCK],
        )
        return bool(cursor.rowcount)


def _plays(passage: Passage) -> QuerySet[MachinePlay]:
    return MachinePlay.objects.filter(passage=passage).order_by("pk")


def _stock_batch(set_aside: Collection[int]) -> list[Passage]:
    """The easiest unused passages, a share from each pool. Batches start small, so that GPT-2 is soon met."""
    batch: list[Passage] = []
    for pool in _STOCKED_POOLS:
        unused = playable_passages(pool, ENGLISH.code).filter(is_used=False).exclude(pk__in=set_aside)
        in_stock = unused.filter(played_by_model()).count()
        short_by = max(STOCK_A_POOL - in_stock, 0)
        share = min(short_by, in_stock + 1, _LARGEST_BATCH // len(_STOCKED_POOLS))
        batch += unused.filter(~played_by_model()).order_by("difficulty", "pk")[:share]
    return batch
