"""Making classes and their cards, and joining and leaving them."""

from collections.abc import Sequence

from django.db import transaction

from games.actions.announce import announce_change
from games.actions.exposure import expose
from games.actions.locks import lock_all, locked
from games.actions.refusals import RefusedError
from games.models import Attempt, Room, Seat
from guessgame.accounts.actions import create_guest, create_guests
from guessgame.accounts.enrolling import enrol
from guessgame.accounts.models import Player, Pupil, SchoolClass
from guessgame.accounts.tokens import new_class_code

MAX_CLASSES = 200
MAX_PUPILS = 2000


def create_class(teacher: Player, name: str) -> SchoolClass:
    if teacher.classes.count() >= MAX_CLASSES:
        raise RefusedError(f"You have {MAX_CLASSES} classes, which is the most. Delete an old one first.")
    return teacher.classes.create(name=name)


def rename_class(school_class: SchoolClass, name: str) -> None:
    SchoolClass.objects.filter(pk=school_class.pk).update(name=name)


def replace_join_link(school_class: SchoolClass) -> None:
    SchoolClass.objects.filter(pk=school_class.pk).update(join_code=new_class_code())


def check_space(school_class: SchoolClass, newcomers: int = 1) -> None:
    if school_class.pupils.count() + newcomers > MAX_PUPILS:
        raise RefusedError(f"A class can have at most {MAX_PUPILS:,} pupils.")


def join_class(school_class: SchoolClass, player: Player) -> Pupil:
    if player.pk == school_class.teacher_id:
        raise RefusedError("You teach this class, so you cannot join it.")
    return enrol(school_class, player)


@transaction.atomic
def add_pupils(school_class: SchoolClass, labels: Sequence[str]) -> list[Pupil]:
    """A card for each label not yet in the class, so that pasting a list again adds only its newcomers."""
    locked(SchoolClass, school_class.pk)
    present = {label.casefold() for label in school_class.pupils.values_list("label", flat=True)}
    new = [label for label in labels if label.casefold() not in present]
    check_space(school_class, len(new))
    return Pupil.objects.bulk_create(
        Pupil(school_class=school_class, player=player, label=label, card_code=new_class_code())
        for label, player in zip(new, create_guests(len(new)), strict=True)
    )


def relabel(pupil: Pupil, label: str) -> None:
    Pupil.objects.filter(pk=pupil.pk).update(label=label)


@transaction.atomic
def issue_card(pupil: Pupil) -> None:
    """Whoever held this place loses it, and the new card opens it with its results."""
    made_for_card = Player.objects.filter(pk=pupil.player_id, registered_at=None)
    has_other_classes = Pupil.objects.filter(player=pupil.player_id).exclude(pk=pupil.pk).exists()
    if pupil.card_code and not has_other_classes and (player := made_for_card.first()):
        # Sessions are tied to the password, so a new unusable one signs the old card's devices out.
        player.set_unusable_password()
        made_for_card.update(password=player.password, last_login=None)
    else:
        _hand_over(pupil, create_guest())
    Pupil.objects.filter(pk=pupil.pk).update(card_code=new_class_code())


@transaction.atomic
def leave_class(pupil: Pupil) -> None:
    """The teacher keeps the place and its results, no longer tied to the player."""
    if pupil.card_code:
        raise RefusedError("A card belongs to its class. Sign out instead.")
    if pupil.label or pupil.seats.exists():
        issue_card(pupil)
        # Nobody has the new card, so no lesson may wait for its holder.
        pupil.seats.exclude(room__kind=Room.Kind.HOMEWORK).update(player=None)
    else:
        pupil.delete()


def _hand_over(pupil: Pupil, heir: Player) -> None:
    """Only what was played in the class moves. The former player keeps the rest."""
    room_ids = lock_all(Room.objects.filter(pk__in=pupil.seats.values("room")))
    pupil.seats.update(player=None)
    latest_in_each_room = pupil.seats.order_by("room", "removed", "-pk").distinct("room")
    Seat.objects.filter(pk__in=latest_in_each_room.values("pk")).update(player=heir)
    attempts = Attempt.objects.filter(seat__pupil=pupil)
    attempts.update(player=heir)
    expose([heir.pk], set(attempts.values_list("round__passage", flat=True)))
    Pupil.objects.filter(pk=pupil.pk).update(player=heir)
    for room_id in room_ids:
        announce_change(room_id)
