"""A seat passing to another device. A player holds one seat in a room, and giving one up loses no work."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from corpora.errors import Refusal
from games.accounts.enrolling import enrol, merge_pupils
from games.accounts.models import Player, Pupil, SchoolClass
from games.accounts.tokens import new_room_code
from games.models import Attempt, ExitAnswer, Room, Seat, Vote
from games.rooms.actions.announce import changing
from games.rooms.actions.seating import sit_in, vacate
from games.shared.locks import lock_all, locked


def offer_seat(seat: Seat) -> None:
    """Give the seat a code that moves it, once, to whichever device types it. An unused code stays."""
    with changing(seat.room_id):
        Seat.objects.filter(pk=seat.pk, move_code=None).update(move_code=new_room_code(4))


@transaction.atomic
def claim_seat(
    seat: Seat, player: Player, with_place_in_class: bool = False, instead_of: Player | None = None
) -> None:
    """Any seat that the device held is left empty, and stays on the console to be given back."""
    if with_place_in_class and seat.pupil:
        _share_place(seat.pupil, player)
    locked(Room, seat.room_id)
    offered = Seat.objects.filter(pk=seat.pk, move_code=seat.move_code, room__ended_at=None).first()
    if offered is None:
        raise Refusal("That seat code has been used. Ask your teacher for a new one.")
    held = Seat.objects.filter(room=seat.room_id, player=instead_of or player).exclude(pk=seat.pk).first()
    lock_all(Attempt.objects.filter(seat__in=[each for each in (offered, held) if each]))
    if held:
        vacate(held)
        held.save(update_fields=["player", "former_players"])
    vacate(offered)
    sit_in(offered, player.pk)


def let_card_reclaim_seats(pupil: Pupil) -> None:
    """A device that lost its seat cannot take it back, but the card shows that the pupil is at it."""
    lost = Seat.objects.filter(former_players__contains=[pupil.player_id], room__ended_at=None)
    for seat_id, room_id in lost.filter(pupil__in=pupil.with_merged()).values_list("pk", "room"):
        with changing(room_id):
            seat = Seat.objects.get(pk=seat_id)
            seat.former_players = [each for each in seat.former_players if each != pupil.player_id]
            seat.save(update_fields=["former_players"])


def _share_place(pupil: Pupil, player: Player) -> None:
    """As a merge, so the old device and any card stay in the class, and the teacher can undo it."""
    school_class = locked(SchoolClass, pupil.school_class_id)
    child = Pupil.with_removed.get(pk=pupil.main_id)
    merge_pupils(child, enrol(school_class, player, child.label))


def keep_one_seat(own: Seat, other: Seat) -> None:
    """Two seats in a locked room have come to one player, so one of them is left empty."""
    kept, spare = (other, own) if own.removed else (own, other)
    # A seat on loan holds another pupil's results, and they stay there.
    if not spare.removed and spare.pupil_id == kept.pupil_id:
        _gather_furthest(kept, spare)
        spare.attempts.update(left_out=True)
        spare.removed, spare.former_players = True, []
    spare.player, spare.move_code = None, None
    spare.save(update_fields=["player", "move_code", "removed", "former_players"])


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
    answers = ExitAnswer.objects.filter(seat__in=[kept, spare])
    if latest := answers.order_by("made_at").last():
        answers.exclude(pk=latest.pk).delete()
        answers.update(seat=kept)
