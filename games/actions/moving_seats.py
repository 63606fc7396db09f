"""A seat passing to another device. A player holds one seat in a room, and giving one up loses no work."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.actions.announce import announce_change
from games.actions.exposure import expose
from games.actions.hosting import remove_seats
from games.actions.locks import locked
from games.actions.refusals import RefusedError
from games.actions.seating import bring_into
from games.models import Attempt, Room, Seat, Vote
from games.queries.rooms import current_round, played_from
from guessgame.accounts.models import Player
from guessgame.accounts.tokens import new_room_code


@transaction.atomic
def offer_seat(seat: Seat) -> None:
    """Give the seat a code that moves it, once, to whichever device types it."""
    Seat.objects.filter(pk=seat.pk).update(move_code=new_room_code(4))
    announce_change(seat.room_id)


@transaction.atomic
def claim_seat(seat: Seat, player: Player) -> None:
    room = locked(Room, seat.room_id)
    if not Seat.objects.filter(pk=seat.pk, move_code=seat.move_code).exists():
        raise RefusedError("That seat code has been used. Ask your teacher for a new one.")
    # The device may have joined afresh before the teacher got to it, or be on loan from a classmate.
    others = room.seats.filter(player=player).exclude(pk=seat.pk)
    remove_seats(room, list(others.exclude(pk__in=played_from(others)).values_list("pk", flat=True)))
    others.update(player=None)
    seat.player, seat.move_code = player, None
    seat.save(update_fields=["player", "move_code"])
    if round_ := current_round(room.pk):
        if not seat.attempts.filter(round=round_).update(player=player) and not round_.closed_at:
            bring_into(round_, [seat])
        expose([player.pk], [round_.passage_id])
    announce_change(room.pk)


def keep_one_seat(own: Seat, other: Seat) -> None:
    """Two seats in a locked room have come to one player, so one of them is left empty."""
    kept, spare = (other, own) if own.removed else (own, other)
    # A seat on loan holds another pupil's results, and they stay there.
    if not spare.removed and spare.pupil_id == kept.pupil_id:
        _gather_furthest(kept, spare)
        spare.removed = True
    spare.player, spare.move_code = None, None
    spare.save(update_fields=["player", "move_code", "removed"])


def _gather_furthest(kept: Seat, spare: Seat) -> None:
    """In each round, the kept seat takes the attempt that got further, and the spare seat the other."""
    rivals = {attempt.round_id: attempt for attempt in kept.attempts.all()}
    for attempt in spare.attempts.all():
        rival = rivals.get(attempt.round_id)
        if rival is None or (attempt.position, attempt.guess_count) > (rival.position, rival.guess_count):
            # By way of no seat, since a seat never has two attempts at a round.
            Attempt.objects.filter(pk=attempt.pk).update(seat=None)
            kept.attempts.filter(round=attempt.round_id).update(seat=spare)
            Attempt.objects.filter(pk=attempt.pk).update(seat=kept)
    has_voted = Vote.objects.filter(seat=kept, round=OuterRef("round"), position=OuterRef("position"))
    spare.votes.filter(~Exists(has_voted)).update(seat=kept)
    spare.votes.all().delete()
