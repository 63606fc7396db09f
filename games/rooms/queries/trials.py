"""The public English text from which trials are drawn."""

from django.db.models import QuerySet

from corpora.drawing import SHUFFLED, best_first
from corpora.models import Corpus, Passage
from corpora.queries import drawn_passages
from corpora.text.languages import ENGLISH
from games.play.queries.passages import unreserved
from games.rules.trials import Source

_MOST_SOURCES = 1500


def trial_passages() -> QuerySet[Passage]:
    return unreserved(_by_people())


def trial_sources(wanted: int) -> list[Source]:
    return _sources(trial_passages().order_by(best_first(), "?")[: min(wanted, _MOST_SOURCES)])


def fixed_sources() -> list[Source]:
    """The same each time, for the machines."""
    return _sources(_by_people().order_by(best_first(), *SHUFFLED)[:_MOST_SOURCES])


def _by_people() -> QuerySet[Passage]:
    """The curve is an estimate of English, so it has no originals."""
    return drawn_passages(Passage.Pool.OPEN, ENGLISH.code).exclude(corpus__origin=Corpus.Origin.ORIGINAL)


def _sources(passages: QuerySet[Passage]) -> list[Source]:
    sources = (Source.of(*row) for row in passages.values_list("lead_in", "text"))
    return [source for source in sources if source.places]
