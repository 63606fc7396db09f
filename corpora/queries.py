"""Reads of passages and of the machines' stored play."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import product
from operator import or_
from typing import TYPE_CHECKING

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower, Now
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from corpora.drawing import BY_MERIT, ONLY_WHEN_ASKED_FOR, SHUFFLED, best_first
from corpora.machines.forecasts import Forecast, SymbolForecasts
from corpora.machines.kinds import LanguageModel, Models, Ngram
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.machines.word_forecasts import words_from_json
from corpora.marks import translatable
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.prepared import Prepared
from corpora.shelves import SHELVES, Shelf
from corpora.text.languages import ENGLISH, LANGUAGES, Language

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STOCK_A_POOL = 24

_STOCKED_POOLS = (Passage.Pool.RANKED, Passage.Pool.OPEN)
_LARGEST_BATCH = 8
# Weeks of play without a model must not become hours of catching up. A result page asks again.
_REQUEST_LIFETIME = timedelta(hours=24)
# Nearest to playing first.
_STATE_MESSAGES: dict[str, str] = {
    ModelWorker.State.READY: translatable("{name} is playing. Its answers will appear here."),
    ModelWorker.State.DOWNLOADING: translatable("{name} is being downloaded: {percent}% so far."),
    ModelWorker.State.LOADING: translatable("{name} is loading."),
    ModelWorker.State.STARTING: translatable("{name} is starting."),
    # Translators: The reason is a whole sentence.
    ModelWorker.State.UNAVAILABLE: translatable("{name} is missing. {reason} The server keeps trying."),
    ModelWorker.State.TOO_LARGE: translatable(
        "{name} does not run here, because this server has too little memory."
    ),
}


@dataclass(frozen=True)
class ModelStatus:
    is_coming: bool  # Whether a page that lacks a model's play should keep waiting for it.
    message: "StrOrPromise"  # For players, in the language that is active when it is shown.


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


def corpora_for_teacher(*teacher_ids: int) -> QuerySet[Corpus]:
    """What teachers may plan lessons from: the public corpora, and their own."""
    has_open = Passage.objects.filter(corpus=OuterRef("pk"), pool=Passage.Pool.OPEN, hidden=False)
    theirs = Q(is_public=True) | Q(owner__in=teacher_ids, is_draft=False)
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


def requested_batch(model: LanguageModel, set_aside: Collection[int] = ()) -> list[Passage]:
    """The passages asked for most lately."""
    requested = awaiting_model([model]).filter(model_requested_at__gt=Now() - _REQUEST_LIFETIME)
    return list(requested.exclude(pk__in=set_aside).order_by("-model_requested_at")[:_LARGEST_BATCH])


def stock_batch(model: LanguageModel, set_aside: Collection[int] = ()) -> list[Passage]:
    """Those to be drawn next, a share from each pool. Batches start small, to be ready soon."""
    batch: list[Passage] = []
    for pool in _STOCKED_POOLS:
        unused = drawn_passages(pool, ENGLISH.code).filter(is_used=False).exclude(pk__in=set_aside)
        in_order = unused.annotate(is_played=played_by_model([model])).order_by(
            best_first(in_turn=False), *BY_MERIT, "-is_played", "difficulty", *SHUFFLED
        )
        stock = dict(in_order.values_list("pk", "is_played")[:STOCK_A_POOL])
        share = min(sum(stock.values()) + 1, _LARGEST_BATCH // len(_STOCKED_POOLS))
        batch += in_order.filter(_awaited_by([model]), pk__in=stock, is_played=False)[:share]
    return batch


def listed_models() -> Models:
    """Those that the operator has switched on, even if there is no memory for them."""
    reports = _reports()
    return [model for model in LANGUAGE_MODELS if model.key in reports]


def running_models() -> Models:
    """Those that play here, or will once they have loaded."""
    running = {key for key, report in _reports().items() if report.state != ModelWorker.State.TOO_LARGE}
    return [model for model in LANGUAGE_MODELS if model.key in running]


def model_status(models: Models = LANGUAGE_MODELS) -> ModelStatus:
    """Of the one whose play is likely to come first."""
    reports = _reports()
    listed = [(each, reports[each.key]) for each in models if each.key in reports]
    if not listed and len(models) > 1:
        return ModelStatus(False, gettext_lazy("The language models are switched off on this server."))
    if not listed:
        return ModelStatus(
            False, format_lazy(gettext_lazy("{name} is switched off on this server."), name=models[0].name)
        )
    model, report = min(listed, key=lambda pair: list(_STATE_MESSAGES).index(pair[1].state))
    state = ModelWorker.State(report.state)
    is_coming = state != ModelWorker.State.TOO_LARGE
    if is_coming and state != ModelWorker.State.STARTING and not model_worker_is_alive():
        return ModelStatus(
            True, format_lazy(gettext_lazy("{name} has stopped and is being restarted."), name=model.name)
        )
    message = format_lazy(
        gettext_lazy(_STATE_MESSAGES[state]),
        name=model.name,
        percent=report.percent,
        reason=gettext_lazy(report.reason),
    )
    return ModelStatus(is_coming, message)


def missing_play_status(language: Language, have_played: Collection[str]) -> ModelStatus | None:
    """For a page that shows these machines' play. A site that chooses its models is not told of the rest."""
    able = [model for model in LANGUAGE_MODELS if model.plays(language)]
    awaited = [model for model in able if model.key not in have_played]
    if not awaited:
        return None
    status = model_status(awaited)
    if status.is_coming:
        return status
    listed = listed_models()
    is_by_choice = bool(listed) and not any(model in listed for model in awaited)
    return None if is_by_choice or awaited != able else status


def model_worker_is_alive() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE datname = current_database() AND locktype = 'advisory' AND objid = %s AND granted",
            [ModelWorker.LOCK],
        )
        return bool(cursor.rowcount)


def _reports() -> dict[str, ModelWorker]:
    """By machine."""
    return {report.machine: report for report in _model_workers()}


@Prepared
def _model_workers() -> QuerySet[ModelWorker]:
    return ModelWorker.objects.all()


def _plays(passage: Passage) -> QuerySet[MachinePlay]:
    return MachinePlay.objects.filter(passage=passage).order_by("pk")


def _awaited_by(models: Models) -> Q:
    return reduce(
        or_, (Q(~played_by_model([each]), corpus__language__in=each.language_codes) for each in models)
    )
