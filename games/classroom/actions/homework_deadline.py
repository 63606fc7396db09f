"""A homework's deadline. It fixes every score, but shows no text, so that more time can still be given."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import Attempt, Room, Round
from games.rooms.actions.rooms import close_room_round
from games.shared.locks import lock_all, locked, locking

_UNSCORED: dict[str, object] = {"score": None, "costs": [], "charged_symbols": 0}


def close_overdue_homework() -> None:
    overdue = Round.objects.filter(
        room__kind__in=Room.SELF_PACED, closed_at=None, deadline__lt=timezone.now()
    )
    for room_id in set(overdue.values_list("room", flat=True)):
        _close_if_overdue(room_id)


@transaction.atomic
def move_deadline(room: Room, deadline: datetime) -> None:
    """Every unfinished round opens again, but for those who have been shown its text."""
    locked(Room, room.pk)
    unseen = Attempt.objects.filter(Q(text_withheld=True) | Q(guess_count=0), round__room=room)
    Attempt.objects.filter(pk__in=lock_all(unseen)).update(closed_at=None, text_withheld=False, **_UNSCORED)
    room.rounds.update(deadline=deadline, closed_at=None)


@transaction.atomic
def accept_result(attempt: Attempt, room: Room) -> None:
    """The pupil gives up the chance of more time. If they have been given it meanwhile, nothing happens."""
    _close_if_overdue(room.pk)
    Attempt.objects.filter(pk=attempt.pk, guess_count__gt=0).update(text_withheld=False)


@transaction.atomic
def _close_if_overdue(room_id: int) -> None:
    # Asked under the lock, since the homework may have just been extended or deleted.
    lock_all(Room.objects.filter(pk=room_id))
    overdue = Round.objects.filter(room=room_id, closed_at=None, deadline__lt=timezone.now())
    attempts = locking(Attempt.objects.filter(round__in=overdue))
    closing = Attempt.objects.filter(pk__in=[attempt.pk for attempt in attempts if not attempt.closed_at])
    for number in overdue.order_by("number").values_list("number", flat=True):
        close_room_round(room_id, number)
    closing.filter(position__lt=F("round__length")).update(text_withheld=True)
    closing.filter(guess_count=0).update(**_UNSCORED)
