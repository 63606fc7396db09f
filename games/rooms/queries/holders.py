"""Whoever is signed in on a device, as the next person to pick it up needs to know them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from corpora.prepared import Prepared, PreparedValues
from games.accounts.models import Player, Pupil
from games.accounts.names import name_key
from games.models import Room, Seat
from games.rooms.queries.pupils import nickname_of


class Ties(NamedTuple):
    """What a typed name is compared with."""

    names: set[frozenset[str]]
    class_ids: set[int]
    is_guest: bool

    def are_in_doubt_at(self, class_id: int | None) -> bool:
        """An account's name is its owner's own choice, so a newcomer would see that it is not theirs."""
        return class_id in self.class_ids or (self.is_guest and bool(self.class_ids))

    def are_someone_elses(self, typed_name: str, class_id: int | None) -> bool:
        return self.are_in_doubt_at(class_id) and _words(typed_name) not in self.names


def ties_of(player_ids: Collection[int]) -> dict[int, Ties]:
    ties: dict[int, Ties] = defaultdict(lambda: Ties(set(), set(), is_guest=True))
    places = Pupil.with_removed.filter(player__in=player_ids)
    for player_id, class_id, label, name, registered_at in places.values_list(
        "player", "school_class", "label", "player__name", "player__registered_at"
    ):
        own = ties.setdefault(player_id, Ties(set(), set(), is_guest=registered_at is None))
        own.names.update(_words(each) for each in (label, name) if each)
        own.class_ids.add(class_id)
    return ties


def known_as(player: Player) -> str:
    """A guest goes by the name that their class last saw, or else the one that they gave for a homework."""
    if not player.is_guest:
        return player.name
    if place := _latest_place.first(player.pk):
        return nickname_of(place)
    return _name_for_homework.first(player.pk) or player.name


@Prepared
def _latest_place(player_id: int) -> QuerySet[Pupil]:
    return Pupil.objects.filter(player=player_id).order_by("-pk")[:1]


@PreparedValues
def _name_for_homework(player_id: int) -> QuerySet[Any, str]:
    seats = Seat.objects.filter(player=player_id, room__kind__in=Room.SELF_PACED)
    return seats.order_by("-pk").values_list("name", flat=True)[:1]


def has_school_work(player: Player) -> bool:
    return Pupil.with_removed.filter(player=player).exists() or player.seats.exclude(room__plan=None).exists()


def can_wait_on_device(guest: Player) -> bool:
    """Whether a guest who makes way is remembered. A pupil never is, since anyone could then be them."""
    has_history = guest.attempts.exists() or guest.seats.exists()
    return guest.is_guest and has_history and not (has_school_work(guest) or guest.lms_identities.exists())


def _words(name: str) -> frozenset[str]:
    return frozenset(map(name_key, name.replace(",", " ").split()))


def way_back(player: Player) -> str:
    """What signing out means for this player."""
    if player.lms_identities.exists():
        return _("Nothing is lost. Their course brings them back.")
    if not player.is_guest:
        return _("Nothing is lost. Their name and password bring them back.")
    if Pupil.objects.filter(Q(player=player) | Q(merged__player=player)).exclude(card_code=None).exists():
        return _("Nothing is lost. Their card brings them back.")
    if player.is_pupil:
        return _("Their teacher keeps their class work, and can give them a card that brings it back.")
    if has_school_work(player):
        return _("Their teacher keeps their work, but without an account they cannot come back to it.")
    if can_wait_on_device(player):
        return _("They can carry on later, on this device, once nobody else is signed in.")
    return _("They have no rounds of their own, so nothing is lost.")
