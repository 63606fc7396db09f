"""Every write to corpora, passages and the machines' stored play."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction

from corpora.models import Corpus, MachinePlay, Passage
from corpora.queries import has_starter_corpora
from guessgame.core.predictors.forecasts import SymbolForecasts

_STARTER_LOCK = 0x5348414E  # Any number that no other advisory lock in the database uses.
_ROWS_A_STATEMENT = 1000


@transaction.atomic
def store_starter_corpora(
    corpora: Sequence[Corpus], passages: Sequence[Passage], plays: Mapping[str, Sequence[SymbolForecasts]]
) -> None:
    """Store all or nothing, unless another process got there first. Each machine has a play a passage."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_STARTER_LOCK])
    if has_starter_corpora():
        return
    Corpus.objects.bulk_create(corpora)
    Passage.objects.bulk_create(passages, batch_size=_ROWS_A_STATEMENT)
    MachinePlay.objects.bulk_create(
        (
            MachinePlay(passage=passage, machine=machine, symbol_forecasts=forecasts.to_bytes())
            for machine, machine_plays in plays.items()
            for passage, forecasts in zip(passages, machine_plays, strict=True)
        ),
        batch_size=_ROWS_A_STATEMENT,
    )
