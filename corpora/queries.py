"""Reads of passages and of the machines' stored play."""

from django.db.models import QuerySet

from corpora.models import Corpus, MachinePlay, Passage
from guessgame.core.predictors.forecasts import SymbolForecasts


def has_starter_corpora() -> bool:
    return Corpus.objects.filter(is_starter=True).exists()


def has_playable_passages() -> bool:
    return Passage.objects.filter(hidden=False).exists()


def playable_passages(pool: str, language_code: str) -> QuerySet[Passage]:
    return Passage.objects.filter(pool=pool, corpus__language=language_code, hidden=False)


def forecasts_for(passage: Passage) -> dict[str, SymbolForecasts]:
    """Each machine's forecasts for the passage, by machine key."""
    plays = (
        MachinePlay.objects.filter(passage=passage).exclude(symbol_forecasts=None).order_by("pk").values_list("machine", "symbol_forecasts")
    )
    return {machine: SymbolForecasts.from_bytes(bytes(stored)) for machine, stored in plays}
