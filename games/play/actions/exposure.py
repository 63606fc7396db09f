"""Recording that players have seen passages."""

from collections.abc import Collection, Iterable
from itertools import product

from django.db import transaction

from games.models import Attempt, Exposure

# Without `first_sight`, an open attempt cannot come to set par when it closes.
UNRANKED = {"ranked": False, "first_sight": False, "sets_par": False}


def expose(player_ids: Iterable[int | None], passage_ids: Collection[int]) -> None:
    """In one statement. A seat that nobody holds gives None, which is passed over."""
    pairs = product(filter(None, player_ids), passage_ids)
    exposures = [Exposure(player_id=player_id, passage_id=passage_id) for player_id, passage_id in pairs]
    Exposure.objects.bulk_create(exposures, ignore_conflicts=True)


@transaction.atomic
def note_seen(player_id: int, passage_ids: Collection[int]) -> None:
    """The player has read these passages outside their own rounds, so none of them can count."""
    expose([player_id], passage_ids)
    unfinished = Attempt.objects.filter(player=player_id, closed_at=None)
    unfinished.filter(round__passage__in=passage_ids).update(**UNRANKED)
