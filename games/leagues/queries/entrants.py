"""Who is in a league, and whose leagues are whose."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from corpora.prepared import Prepared
from games.accounts.models import Pupil, classes_taught_by
from games.models import Entrant, League
from games.play.queries.strangers import hidden_from


def present(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    """Those that have not left, and whose class or player still exists."""
    return entrants.filter(left_at=None).exclude(school_class=None, player=None)


def entrants_of(league: League) -> QuerySet[Entrant]:
    """Those who have left too."""
    return league.entrants.select_related("school_class", "player").order_by("pk")


def is_in_table(league: League, entrant: Entrant) -> bool:
    is_deleted = not (entrant.school_class_id or entrant.player_id)
    return entrant.left_at is None and (league.weeks_closed == league.weeks or not is_deleted)


def name_to_keep(league: League, entrant: Entrant) -> str:
    """It follows its class or player until it leaves or the season ends. A deleted player's is blank."""
    source = entrant.player or entrant.school_class
    if source and not (league.is_of_houses or entrant.left_at or league.weeks_closed == league.weeks):
        return source.name
    return entrant.name


def name_of(league: League, entrant: Entrant) -> str:
    return shown_name(name_to_keep(league, entrant))


def shown_name(kept: str) -> str:
    return kept or _("A former player")


def names_for(league: League, entrants: Sequence[Entrant], viewer_id: int | None) -> dict[int, str]:
    """Among friends, a pupil's name is for their classmates and teachers. Two schools can each have a 9B."""
    names = {each.pk: name_of(league, each) for each in entrants}
    if league.is_among_friends:
        hidden = hidden_from(viewer_id, [each.player_id for each in entrants])
        return names | {each.pk: _("A friend") for each in entrants if each.player_id in hidden}
    seen = Counter[str]()
    for pk, name in sorted(names.items()):
        seen[name] += 1
        names[pk] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def played_for(player_id: int) -> QuerySet[Entrant]:
    """The entrants for which the player's rounds count."""
    places = Pupil.objects.filter(player=player_id)
    mains = places.values(main=Coalesce("merged_into", "pk"))
    houses = Entrant.housed.through.objects.filter(pupil__in=mains).values("entrant")
    as_class = Q(league__kind=League.Kind.CLASSES, school_class__in=places.values("school_class"))
    return Entrant.objects.filter(Q(player=player_id) | as_class | Q(pk__in=houses), left_at=None)


def kept_by(player_id: int) -> QuerySet[Entrant]:
    """The entrants that the player answers for: themselves, and their classes and houses."""
    return Entrant.objects.filter(
        Q(player=player_id) | Q(school_class__in=classes_taught_by(player_id)), left_at=None
    )


def leagues_of(player_id: int) -> QuerySet[League]:
    """All that the player may see."""
    attended = Pupil.objects.filter(player=player_id).values("school_class")
    entrants = kept_by(player_id) | Entrant.objects.filter(school_class__in=attended, left_at=None)
    return League.objects.filter(Q(owner=player_id) | Q(pk__in=entrants.values("league")))


@Prepared
def running_seen_by(player_id: int, class_id: int | None) -> QuerySet[League]:
    """Of all their leagues, or of those that one class is in."""
    leagues = _running(leagues_of(player_id))
    if class_id is None:
        return leagues
    return leagues.filter(pk__in=Entrant.objects.filter(school_class=class_id, left_at=None).values("league"))


@Prepared
def running_played_by(player_id: int) -> QuerySet[League]:
    return _running(League.objects.filter(pk__in=played_for(player_id).values("league")))


def _running(leagues: QuerySet[League]) -> QuerySet[League]:
    return leagues.filter(weeks_closed__lt=F("weeks")).order_by("starts_on", "pk")


def pupils_to_house(league: League) -> QuerySet[Pupil]:
    return Pupil.objects.filter(school_class__in=league.entrants.values("school_class"), merged_into=None)


def is_others_record(league: League) -> bool:
    """Whether an ended week holds points of an entrant that is not the owner's."""
    others = league.entrants.exclude(player=league.owner_id).exclude(school_class__teacher=league.owner_id)
    return present(others).filter(results__points__gt=0).exists()
