"""The end of a player: a guest joining an account, or anyone being deleted."""

from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet

from games.actions.announce import announce_change
from games.actions.ratings import refresh_ratings
from games.models import Attempt, Exposure, Room, Round, Seat
from guessgame.accounts.models import Player, Pupil

# Without `first_sight`, an open attempt cannot come to set par when it closes.
_UNRANKED = {"ranked": False, "first_sight": False, "sets_par": False}


@transaction.atomic
def absorb_guest(guest_id: int, account_id: int, *, bring_history: bool) -> None:
    """The account has now seen what the guest saw. The guest's rounds come unranked, or are deleted."""
    room_ids = _lock(guest_id, account_id)
    if not Player.objects.filter(pk=guest_id, registered_at=None).exists():
        return
    note_seen(account_id, Exposure.objects.filter(player=guest_id).values_list("passage", flat=True))
    if bring_history:
        _move_history(guest_id, account_id)
        refresh_ratings(account_id)
    _remove(guest_id)
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def delete_player(player_id: int) -> None:
    room_ids = _lock(player_id)
    _remove(player_id)
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def note_seen(player_id: int, passage_ids: Iterable[int]) -> None:
    """The player has read these passages outside their own rounds, so none of them can count."""
    seen = list(passage_ids)
    Exposure.objects.bulk_create(
        [Exposure(player_id=player_id, passage_id=passage_id) for passage_id in seen], ignore_conflicts=True
    )
    Attempt.objects.filter(player=player_id, closed_at=None, round__passage__in=seen).update(**_UNRANKED)


def _lock(leaver_id: int, *other_ids: int) -> list[int]:
    """Rooms, attempts, then players, as closing a round takes them. Gives the leaver's rooms."""
    player_ids = (leaver_id, *other_ids)
    seats = Seat.objects.filter(player=leaver_id)
    rooms = Room.objects.filter(Q(host=leaver_id) | Q(pk__in=seats.values("room")))
    room_ids = _locked_ids(rooms)
    _locked_ids(Attempt.objects.filter(player__in=player_ids, closed_at=None))
    _locked_ids(Player.objects.filter(pk__in=player_ids))
    return room_ids


def _locked_ids(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


def _move_history(guest_id: int, account_id: int) -> None:
    attempts = Attempt.objects.filter(player=guest_id)
    own_dailies = Attempt.objects.filter(player=account_id, daily__isnull=False).values("daily")
    attempts.filter(daily__in=own_dailies).update(daily=None)
    own_rooms = Seat.objects.filter(player=account_id).values("room")
    for seat in Seat.objects.filter(player=guest_id, room__in=own_rooms):
        _give_up_second_seat(seat)
    attempts.update(player=account_id, suspicion=0, **_UNRANKED)
    Seat.objects.filter(player=guest_id).update(player=account_id)
    Room.objects.filter(host=guest_id).update(host=account_id)
    for pupil in Pupil.objects.filter(player=guest_id):
        _move_enrolment(pupil, account_id)


def _move_enrolment(pupil: Pupil, account_id: int) -> None:
    if own := Pupil.objects.filter(player=account_id, school_class=pupil.school_class_id).first():
        pupil.seats.update(pupil=own)
        Pupil.objects.filter(pk=own.pk, label="").update(label=pupil.label)
    else:
        Pupil.objects.filter(pk=pupil.pk).update(player=account_id, card_code=None)


def _give_up_second_seat(seat: Seat) -> None:
    """A player has one seat in a room, so what was played from this one becomes solo rounds."""
    for attempt in seat.attempts.filter(guess_count__gt=0, half=None).select_related("round"):
        solo = attempt.round
        solo.pk, solo.room, solo.deadline, solo.closed_at, solo.number = None, None, None, None, 1
        solo.save()
        Attempt.objects.filter(pk=attempt.pk).update(round=solo, seat=None)
    seat.delete()


def _remove(player_id: int) -> None:
    # A seat moved to this player's device still holds another pupil's results.
    borrowed = Seat.objects.filter(pupil__isnull=False).exclude(pupil__player=player_id)
    Attempt.objects.filter(player=player_id, seat__in=borrowed).update(player=None)
    borrowed.filter(player=player_id).update(player=None)
    # An empty seat would keep the name, and be waited for in every later round.
    Seat.objects.filter(player=player_id).delete()
    for room in Room.objects.filter(host=player_id):
        if heir := room.seats.exclude(player=None).order_by("pk").first():
            Room.objects.filter(pk=room.pk).update(host=heir.player_id)
        elif not Attempt.objects.filter(round__room=room).exists():
            room.delete()
    round_ids = list(Attempt.objects.filter(player=player_id).values_list("round", flat=True))
    Player.objects.filter(pk=player_id).delete()
    Round.objects.filter(pk__in=round_ids, room=None, attempts=None).delete()
    # The admin's log names the players whom the operator has changed.
    LogEntry.objects.filter(content_type__model="player", object_id=str(player_id)).delete()
