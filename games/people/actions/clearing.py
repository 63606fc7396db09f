"""Clearing away rooms and guests that came to nothing. Any number of processes may do it at once."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.classroom.actions.deleting import delete_player
from games.models import Attempt, Entrant, Guess, Receipt, Room, Round, Vote
from games.sentences.queries import standing_sentences
from games.shared.locks import lock_all

ROOM_LIFETIME = timedelta(days=7)
GUEST_LIFETIME = timedelta(days=30)
RECEIPT_LIFETIME = timedelta(hours=1)
CLEARING_INTERVAL = timedelta(hours=1)

_MOST_AT_A_TIME = 2000


def clear_away_abandoned() -> None:
    """Each is looked at again under its locks, in case somebody has just come back to it."""
    for room_id in _abandoned_rooms().values_list("pk", flat=True)[:_MOST_AT_A_TIME]:
        with transaction.atomic():
            lock_all(Room.objects.filter(pk=room_id), against_new_references=True)
            lock_all(Attempt.objects.filter(round__room=room_id), against_new_references=True)
            lock_all(Round.objects.filter(room=room_id), against_new_references=True)
            _abandoned_rooms().filter(pk=room_id).delete()
    for guest_id in _idle_guests().values_list("pk", flat=True)[:_MOST_AT_A_TIME]:
        with transaction.atomic():
            lock_all(Attempt.objects.filter(player=guest_id), against_new_references=True)
            lock_all(Player.objects.filter(pk=guest_id), against_new_references=True)
            if _idle_guests().filter(pk=guest_id).exists():
                delete_player(guest_id)
    SessionStore.clear_expired()
    Receipt.objects.filter(made_at__lt=timezone.now() - RECEIPT_LIFETIME).delete()
    # These hold addresses, and django-axes clears them only when someone next signs in.
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()


def _abandoned_rooms() -> QuerySet[Room]:
    long_ago = timezone.now() - ROOM_LIFETIME
    return Room.objects.filter(
        ~Exists(Round.objects.filter(room=OuterRef("pk"), started_at__gt=long_ago)),
        ~Exists(Guess.objects.filter(attempt__round__room=OuterRef("pk"))),
        ~Exists(Vote.objects.filter(round__room=OuterRef("pk"))),
        kind__in=Room.AMONG_FRIENDS,
        plan=None,
        created_at__lt=long_ago,
    )


def _idle_guests() -> QuerySet[Player]:
    """A guest is kept by a seat in any room that was kept, a class, a running league or a sentence."""
    long_ago = timezone.now() - GUEST_LIFETIME
    return Player.objects.filter(
        ~Exists(Attempt.objects.filter(player=OuterRef("pk"), started_at__gt=long_ago)),
        ~Exists(Guess.objects.filter(attempt__player=OuterRef("pk"))),
        ~Exists(standing_sentences().filter(author=OuterRef("pk"))),
        ~Exists(Entrant.objects.filter(player=OuterRef("pk"), league__weeks_closed__lt=F("league__weeks"))),
        registered_at=None,
        is_staff=False,
        is_teacher=False,
        created_at__lt=long_ago,
        enrolments=None,
        seats=None,
        hosted_rooms=None,
    )
