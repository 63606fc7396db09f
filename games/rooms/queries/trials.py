"""The public English text from which trials, and the codec's second passage, are drawn."""

from django.db.models import QuerySet

from corpora.models import Passage
from corpora.queries import playable_passages
from corpora.text.languages import ENGLISH
from games.play.queries.passages import unreserved
from games.rules.trials import Source

_MOST_SOURCES = 1500


def trial_passages() -> QuerySet[Passage]:
    return unreserved(_public_passages())


def trial_sources(wanted: int) -> list[Source]:
    return _sources(trial_passages().order_by("?")[: min(wanted, _MOST_SOURCES)])


def fixed_sources() -> list[Source]:
    """The same each time, for the machines."""
    return _sources(_public_passages().order_by("pk")[:_MOST_SOURCES])


def _public_passages() -> QuerySet[Passage]:
    return playable_passages(Passage.Pool.OPEN, ENGLISH.code)


def _sources(passages: QuerySet[Passage]) -> list[Source]:
    sources = (Source.of(*row) for row in passages.values_list("lead_in", "text"))
    return [source for source in sources if source.places]
