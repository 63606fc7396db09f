"""A teacher's changes to who is in a class. Each keeps all work, and has another that undoes it."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.accounts.models import Player, Pupil, SchoolClass
from games.classroom.actions.classes import check_space, lock_rooms_of, sign_out_cards
from games.classroom.queries.classes import places_with_merged, seats_of_child
from games.models import Attempt, Room, Seat
from games.play.actions.exposure import expose
from games.rooms.actions.announce import announce_change
from games.shared.locks import locked


@transaction.atomic
def remove_pupils(school_class: SchoolClass, pupil_ids: Collection[int]) -> None:
    """Their cards stop, and their seats are left empty, so that no lesson waits for them."""
    locked(SchoolClass, school_class.pk)
    places = places_with_merged(school_class.pk, pupil_ids).filter(removed_at=None)
    room_ids = lock_rooms_of(places)
    Seat.objects.filter(pupil__in=places, room__ended_at=None).update(player=None, move_code=None)
    sign_out_cards(places)
    places.update(removed_at=timezone.now())
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def restore_pupils(school_class: SchoolClass, pupil_ids: Collection[int]) -> None:
    """With the cards and seats that they had."""
    locked(SchoolClass, school_class.pk)
    places = places_with_merged(school_class.pk, pupil_ids).exclude(removed_at=None)
    check_space(school_class, places.filter(merged_into=None).count())
    room_ids = lock_rooms_of(places)
    _seat_again(places)
    now, returning = timezone.now(), list(places)
    for place in returning:
        assert place.removed_at
        place.absences.append([place.removed_at, now])
        place.removed_at = None
    Pupil.with_removed.bulk_update(returning, ["absences", "removed_at"])
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def separate_pupil(place: Pupil) -> None:
    """Undo a merge. Each takes back what was played from their own seats."""
    locked(SchoolClass, place.school_class_id)
    places = place.with_merged()
    lock_rooms_of(places)
    for each in places:
        homework = Attempt.objects.filter(seat__pupil=each, seat__room__kind__in=Room.SELF_PACED)
        homework.update(player=each.player_id)
    places.filter(pk=place.pk).update(merged_into=None)


def bring_homework_to(player: Player, room: Room) -> None:
    """A merged pupil is two players. Whichever opens the homework may go on with, and read, all of it."""
    elsewhere = Attempt.objects.filter(seat__in=seats_of_child(room, player.pk)).exclude(player=player)
    expose([player.pk], set(elsewhere.values_list("round__passage", flat=True)))
    elsewhere.update(player=player)


def _seat_again(places: QuerySet[Pupil]) -> None:
    is_seated = Exists(Seat.objects.filter(room=OuterRef("room"), player=OuterRef("pupil__player")))
    empty = Seat.objects.filter(~is_seated, pupil__in=places, room__ended_at=None, player=None)
    latest = empty.order_by("room", "pupil", "removed", "-pk").distinct("room", "pupil")
    holder = Pupil.with_removed.filter(pk=OuterRef("pupil")).values("player")
    Seat.objects.filter(pk__in=latest.values("pk")).update(player=Subquery(holder))
