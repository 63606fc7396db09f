"""Which house each pupil of a class is in."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Count, Q

from games.leagues.queries.entrants import pupils_to_house
from games.models import Entrant, League
from games.shared.locks import locked

_Housing = Entrant.housed.through


def house_newcomers(league: League) -> None:
    """Each goes to whichever house is then the smallest."""
    newcomers = pupils_to_house(league).exclude(houses__league=league).order_by("pk")
    if not newcomers.exists():
        return
    with transaction.atomic():
        locked(League, league.pk)
        size = Count("housed", Q(housed__removed_at=None, housed__merged_into=None))
        sizes = dict(league.entrants.order_by("pk").values_list("pk").annotate(size=size))
        housings = []
        for pupil in newcomers:
            smallest = min(sizes, key=sizes.__getitem__)
            sizes[smallest] += 1
            housings.append(_Housing(entrant_id=smallest, pupil_id=pupil.pk))
        _Housing.objects.bulk_create(housings)


@transaction.atomic
def move_pupils(league: League, houses: Mapping[int, int]) -> None:
    """From pupils' ids to their houses'. The running week's points go with them."""
    locked(League, league.pk)
    _Housing.objects.filter(entrant__league=league, pupil__in=houses).delete()
    _Housing.objects.bulk_create(
        _Housing(entrant_id=house, pupil_id=pupil) for pupil, house in houses.items()
    )
