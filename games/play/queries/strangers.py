"""Keeping pupils out of the sight of everyone outside their classes."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from corpora.prepared import PreparedValues, any_of
from games.accounts.models import Pupil, SchoolClass, classes_taught_by


def pupils() -> QuerySet[Pupil]:
    """Someone who was removed from a class stays a pupil until they have an account of their own."""
    return Pupil.with_removed.filter(Q(removed_at=None) | Q(player__registered_at=None))


def played_by_a_pupil() -> Exists:
    """For filtering rows that have a player."""
    return Exists(pupils().filter(player=OuterRef("player")))


def is_pupil(player_id: int | None) -> bool:
    return player_id is not None and bool(_place_of(player_id))


@PreparedValues
def _place_of(player_id: int) -> QuerySet[Any, Any]:
    return any_of(pupils().filter(player=player_id))


def hidden_from(viewer_id: int | None, player_ids: Collection[int | None]) -> set[int]:
    """Those of the players who are pupils, and neither the viewer's classmates nor taught by them."""
    places = pupils().filter(player__in=[pk for pk in player_ids if pk and pk != viewer_id])
    if viewer_id:
        attended = Pupil.objects.filter(player=viewer_id).values("school_class")
        shared = classes_taught_by(viewer_id) | SchoolClass.objects.filter(pk__in=attended)
        places = places.exclude(player__in=Pupil.objects.filter(school_class__in=shared).values("player"))
    return set(places.values_list("player", flat=True))
