"""A player ending, by signing in to an account or by deleting. A teacher keeps the work that was done."""

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Player, Pupil
from games.classroom.actions.classes import leave_class
from games.classroom.actions.deleting import delete_player, delete_with_classes, lock_for_leaving
from games.leagues.actions.merging import carry_leagues_over
from games.lms.actions.merging import carry_identities_over
from games.models import Attempt, Exposure, LmsIdentity, Room, Seat, Sentence, move_entries
from games.play.actions.exposure import UNRANKED, note_seen
from games.play.actions.ratings import refresh_ratings
from games.rooms.actions.announce import announce_change
from games.rooms.actions.moving_seats import keep_one_seat
from games.rooms.queries.seats import played_from


@transaction.atomic
def absorb_guest(guest_id: int, account_id: int, *, bring_history: bool) -> None:
    """The account has now seen what the guest saw. The guest's rounds come unranked, or are deleted."""
    room_ids = lock_for_leaving(guest_id, account_id)
    if not Player.objects.filter(pk=guest_id, registered_at=None).exists():
        return
    note_seen(account_id, list(Exposure.objects.filter(player=guest_id).values_list("passage", flat=True)))
    if bring_history:
        carry_leagues_over(guest_id, account_id)
        carry_identities_over(guest_id, account_id)
        _move_history(guest_id, account_id)
        refresh_ratings(account_id)
    elif LmsIdentity.objects.filter(player=guest_id).exists():
        return  # Their course brings them back.
    else:
        _leave_work_with_teachers(guest_id)
    delete_player(guest_id)
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def delete_own_data(player: Player) -> None:
    """What was done for a teacher is the teacher's record, and only they can erase it."""
    lock_for_leaving(player.pk)
    _leave_work_with_teachers(player.pk)
    delete_with_classes(player)


def _move_history(guest_id: int, account_id: int) -> None:
    for pupil in Pupil.objects.filter(player=guest_id):
        _move_enrolment(pupil, account_id)
    for seat in Seat.objects.filter(player=guest_id):
        if own := Seat.objects.filter(player=account_id, room=seat.room_id).first():
            keep_one_seat(own, seat)
    Seat.objects.filter(player=guest_id).update(player=account_id)
    Room.objects.filter(host=guest_id).update(host=account_id)
    Sentence.objects.filter(author=guest_id).update(author=account_id)
    attempts = Attempt.objects.filter(player=guest_id)
    own_dailies = Attempt.objects.filter(player=account_id, daily__isnull=False).values("daily")
    attempts.filter(daily__in=own_dailies).update(daily=None)
    unseen = Q(first_sight=True) | Q(brought_unseen=True)
    attempts.update(player=account_id, suspicion=0, brought_unseen=unseen, **UNRANKED)


def _move_enrolment(pupil: Pupil, account_id: int) -> None:
    """A place that is not moved is deleted with the guest."""
    own = Pupil.with_removed.filter(player=account_id, school_class=pupil.school_class_id).first()
    if account_id in pupil.school_class.teacher_ids:
        pupil.seats.update(pupil=None)
    elif own is None:
        Pupil.objects.filter(pk=pupil.pk).update(player=account_id, card_code=None)
    elif own.removed_at:
        leave_class(pupil)
    else:
        _fold_into(own, pupil)


def _fold_into(own: Pupil, other: Pupil) -> None:
    other.seats.update(pupil=own)
    move_entries(Pupil.objects.filter(pk=other.pk), own)
    # The teacher may have merged either place with a third, or the two with each other.
    main_id = next((each.main_id for each in (own, other) if each.main_id not in (own.pk, other.pk)), own.pk)
    Pupil.with_removed.filter(merged_into__in=(own, other)).exclude(pk=main_id).update(merged_into=main_id)
    Pupil.objects.filter(pk=own.pk).update(
        label=own.label or other.label,
        student_id=own.student_id or other.student_id,
        joined_at=min(own.joined_at, other.joined_at),
        merged_into=None if main_id == own.pk else main_id,
    )


def _leave_work_with_teachers(player_id: int) -> None:
    """On a shared device the player may be somebody else, who is not there to be asked."""
    for pupil in Pupil.objects.filter(player=player_id):
        if pupil.label or pupil.entries.exists() or played_from(pupil.seats.all()).exists():
            leave_class(pupil)
    worked_at = played_from(Seat.objects.filter(room__plan__isnull=False))
    Attempt.objects.filter(player=player_id, seat__in=worked_at).update(player=None)
    worked_at.filter(player=player_id).update(player=None)
