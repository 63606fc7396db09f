"""Reads of passages and of the machines' stored play."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import product
from operator import or_

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower, Now

from corpora.drawing import BY_MERIT, ONLY_WHEN_ASKED_FOR, SHUFFLED, best_first
from corpora.machines.forecasts import Forecast, SymbolForecasts
from corpora.machines.kinds import Models, Ngram
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.machines.word_forecasts import words_from_json
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.shelves import SHELVES, Shelf
from corpora.text.languages import ENGLISH, LANGUAGES, Language

STOCK_A_POOL = 24

_STOCKED_POOLS = (Passage.Pool.RANKED, Passage.Pool.OPEN)
_LARGEST_BATCH = 8
# Weeks of play without a model must not become hours of catching up. A result page asks again.
_REQUEST_LIFETIME = timedelta(hours=24)
_STATE_MESSAGES = {
    ModelWorker.State.STARTING: "{name} is starting.",
    ModelWorker.State.DOWNLOADING: "{name} is being downloaded: {percent}% so far.",
    ModelWorker.State.LOADING: "{name} is loading.",
    ModelWorker.State.READY: "{name} is playing. Its answers will appear here.",
    ModelWorker.State.UNAVAILABLE: "{name} is missing because {reason}; the server keeps trying.",
}


@dataclass(frozen=True)
class ModelStatus:
    is_coming: bool  # Whether a page that lacks a model's play should keep waiting for it.
    message: str  # For players.


@dataclass(frozen=True)
class StockedShelf:
    """A shelf, and what the site has on it in one language."""

    shelf: Shelf
    corpora: list[Corpus]
    size: int  # In open passages.


def has_starter_corpora() -> bool:
    return Corpus.objects.filter(origin=Corpus.Origin.STARTER).exists()


def languages_without_originals() -> list[Language]:
    loaded = set(Corpus.objects.filter(origin=Corpus.Origin.ORIGINAL).values_list("language", flat=True))
    return [language for code, language in LANGUAGES.items() if code not in loaded]


def is_ready_for_a_first_round() -> bool:
    return has_starter_corpora() and ENGLISH not in languages_without_originals()


def has_playable_passages() -> bool:
    return Passage.objects.filter(hidden=False, corpus__is_public=True).exists()


def playable_passages(pool: str, language_code: str) -> QuerySet[Passage]:
    """What anyone may play, if they ask for it."""
    return Passage.objects.filter(
        pool=pool, corpus__language=language_code, corpus__is_public=True, hidden=False
    )


def drawn_passages(pool: str, language_code: str, shelf_key: str = "") -> QuerySet[Passage]:
    """A shelf's, or with none named, those that are drawn by default. `best_first` orders them."""
    playable = playable_passages(pool, language_code)
    return playable.filter(corpus__shelf=shelf_key) if shelf_key else playable.exclude(ONLY_WHEN_ASKED_FOR)


def open_passages(corpus: Corpus) -> QuerySet[Passage]:
    return corpus.passages.filter(pool=Passage.Pool.OPEN, hidden=False)


def listed_corpora() -> QuerySet[Corpus]:
    """Everyone's, each with its number of open passages. Narrow it before showing it."""
    is_open = Q(passages__pool=Passage.Pool.OPEN, passages__hidden=False)
    listed = Corpus.objects.filter(is_deleted=False).exclude(origin=Corpus.Origin.SENTENCE)
    return listed.annotate(size=Count("passages", is_open)).order_by(Lower("title"))


def public_corpora() -> QuerySet[Corpus]:
    return listed_corpora().filter(is_public=True)


def stocked_shelves() -> dict[Language, list[StockedShelf]]:
    """Only the languages and shelves that have something to play, in their registries' order."""
    sizes = {each: vars(each)["size"] for each in public_corpora().exclude(shelf="")}
    stocked: dict[Language, list[StockedShelf]] = {}
    for language, shelf in product(LANGUAGES.values(), SHELVES.values()):
        corpora = [each for each in sizes if (each.language, each.shelf) == (language.code, shelf.key)]
        if size := sum(sizes[each] for each in corpora):
            stocked.setdefault(language, []).append(StockedShelf(shelf, corpora, size))
    return stocked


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


def awaiting_ngram(machine: Ngram) -> QuerySet[Passage]:
    """The English passages that were stored before it was registered. No other language's prose is kept."""
    english = Passage.objects.filter(corpus__language=ENGLISH.code)
    english = english.exclude(corpus__origin=Corpus.Origin.SENTENCE)  # Not worth training a machine for.
    return english.exclude(machine_plays__machine=machine.key) if machine.plays(ENGLISH) else english.none()


def played_by_model(models: Models = LANGUAGE_MODELS) -> Exists:
    """For filtering or ordering passages by whether any of the models has played them."""
    plays = MachinePlay.objects.filter(machine__in=[model.key for model in models])
    return Exists(plays.filter(passage=OuterRef("pk")))


def awaiting_model(models: Models = LANGUAGE_MODELS) -> QuerySet[Passage]:
    """The passages that one of the models can play and has not."""
    return Passage.objects.filter(_awaited_by(models))


def next_model_batch(set_aside: Collection[int] = (), models: Models = LANGUAGE_MODELS) -> list[Passage]:
    """The passages asked for most lately. Failing those, some that the stock is short of."""
    requested = awaiting_model(models).filter(model_requested_at__gt=Now() - _REQUEST_LIFETIME)
    latest = requested.exclude(pk__in=set_aside).order_by("-model_requested_at")
    return list(latest[:_LARGEST_BATCH]) or _stock_batch(set_aside, models)


def model_status(models: Models = LANGUAGE_MODELS) -> ModelStatus:
    """Of the first of the models that is switched on."""
    reports = ModelWorker.objects.in_bulk()
    model = next((each for each in models if each.key in reports), None)
    if model is None:
        return ModelStatus(False, f"{models[0].name} is switched off on this server.")
    report = reports[model.key]
    state = ModelWorker.State(report.state)
    if state != ModelWorker.State.STARTING and not model_worker_is_alive():
        return ModelStatus(True, f"{model.name} has stopped and is being restarted.")
    message = _STATE_MESSAGES[state].format(name=model.name, percent=report.percent, reason=report.reason)
    return ModelStatus(True, message)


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


def _awaited_by(models: Models) -> Q:
    return reduce(
        or_, (Q(~played_by_model([each]), corpus__language__in=each.language_codes) for each in models)
    )


def _stock_batch(set_aside: Collection[int], models: Models) -> list[Passage]:
    """Those to be drawn next, a share from each pool. Batches start small, to be ready soon."""
    batch: list[Passage] = []
    for pool in _STOCKED_POOLS:
        unused = drawn_passages(pool, ENGLISH.code).filter(is_used=False).exclude(pk__in=set_aside)
        in_order = unused.annotate(is_played=played_by_model(models)).order_by(
            best_first(in_turn=False), *BY_MERIT, "-is_played", "difficulty", *SHUFFLED
        )
        stock = dict(in_order.values_list("pk", "is_played")[:STOCK_A_POOL])
        share = min(sum(stock.values()) + 1, _LARGEST_BATCH // len(_STOCKED_POOLS))
        batch += in_order.filter(_awaited_by(models), pk__in=stock, is_played=False)[:share]
    return batch
