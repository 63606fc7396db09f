"""Making classes and their cards, and joining and leaving them."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.actions import create_guest, create_guests
from games.accounts.enrolling import REMOVED_FROM_CLASS, enrol, removed_among
from games.accounts.models import Player, Pupil, SchoolClass
from games.accounts.rosters import Entry
from games.accounts.tokens import new_class_code
from games.models import Attempt, Room, Round, Seat, move_entries
from games.play.actions.exposure import expose
from games.rooms.actions.announce import announce_change
from games.shared.locks import lock_all, locked
from games.shared.wording import active_language

MAX_CLASSES = 200
MAX_PUPILS = 2000


@transaction.atomic
def create_class(teacher: Player, name: str) -> tuple[SchoolClass, bool]:
    """Gives the teacher's class of that name, and whether it is new."""
    locked(Player, teacher.pk)
    if existing := _class_named(teacher.pk, name):
        return existing, False
    if teacher.classes.count() >= MAX_CLASSES:
        raise Refusal(
            "You have {most} classes, which is the most. Delete an old one first.", most=MAX_CLASSES
        )
    return teacher.classes.create(name=name, page_language=active_language()), True


def set_classes_language(owner_id: int, language: str) -> None:
    SchoolClass.objects.filter(teacher=owner_id).update(page_language=language)


def rename_class(school_class: SchoolClass, name: str) -> None:
    if name != school_class.name and _class_named(school_class.teacher_id, name) not in (None, school_class):
        raise Refusal("You already have a class of that name.")
    SchoolClass.objects.filter(pk=school_class.pk).update(name=name)


def replace_join_link(school_class: SchoolClass) -> None:
    SchoolClass.objects.filter(pk=school_class.pk).update(join_code=new_class_code())


def check_space(school_class: SchoolClass, newcomers: int = 1) -> None:
    if school_class.pupils.filter(merged_into=None).count() + newcomers > MAX_PUPILS:
        raise Refusal("A class can have at most {most} pupils.", most=MAX_PUPILS)


def join_class(school_class: SchoolClass, player: Player, label: str = "") -> Pupil:
    if player.pk in school_class.teacher_ids:
        raise Refusal("You teach this class, so you cannot join it.")
    if removed_among(school_class.pk, [player.pk]):
        raise Refusal(REMOVED_FROM_CLASS)
    check_space(school_class)
    return enrol(school_class, player, label)


@transaction.atomic
def add_pupils(
    school_class: SchoolClass, labels: Sequence[str], student_ids: Sequence[str] = ()
) -> list[Pupil]:
    """With a card for each."""
    locked(SchoolClass, school_class.pk)
    check_space(school_class, len(labels))
    ids = dict(enumerate(student_ids))
    return Pupil.objects.bulk_create(
        Pupil(
            school_class=school_class,
            player=player,
            label=labels[index],
            student_id=ids.get(index, ""),
            card_code=new_class_code(),
        )
        for index, player in enumerate(create_guests(len(labels)))
    )


def give_student_ids(school_class: SchoolClass, entries: Iterable[Entry]) -> None:
    for label, student_id in entries:
        school_class.pupils.filter(label=label, merged_into=None, student_id="").update(student_id=student_id)


def relabel(pupil: Pupil, label: str, student_id: str) -> None:
    Pupil.with_removed.filter(pk=pupil.pk).update(label=label, student_id=student_id)


@transaction.atomic
def issue_card(pupil: Pupil) -> None:
    """Whoever held this place, or one merged into it, loses it. The new card opens it with its results."""
    locked(SchoolClass, pupil.school_class_id)
    lock_rooms_of(pupil.with_merged())
    merged = Pupil.with_removed.filter(merged_into=pupil)
    sign_out_cards(merged)
    Seat.objects.filter(pupil__in=merged).update(pupil=pupil)
    move_entries(merged, pupil)
    pupil.entries.update(token_hash=None)
    was_merged, _ = merged.delete()
    place = Pupil.with_removed.filter(pk=pupil.pk)
    if not sign_out_cards(place):
        _hand_over(pupil, create_guest())
    elif was_merged:
        _hand_over(pupil, pupil.player)
    Player.objects.filter(pk__in=place.values("player")).update(last_login=None)
    place.update(card_code=new_class_code())


@transaction.atomic
def leave_class(pupil: Pupil) -> None:
    """The teacher keeps the place and its results, under a new card and no longer tied to the player."""
    place = Pupil.with_removed.filter(pk=pupil.pk)
    was_listed = pupil.label or pupil.card_code or pupil.with_merged().count() > 1
    if not (was_listed or pupil.seats.exists() or pupil.entries.exists()):
        played_since = Round.objects.filter(
            room__plan__school_class=pupil.school_class_id, closed_at__gte=pupil.joined_at
        )
        if not played_since.exists():
            place.delete()
            return
        # A report already counts them as absent.
        place.filter(removed_at=None).update(removed_at=timezone.now())
    _hand_over(pupil, create_guest())
    pupil.entries.update(token_hash=None)
    place.update(card_code=new_class_code())
    # Nobody has the new card, so no lesson may wait for its holder.
    pupil.seats.exclude(room__kind__in=Room.SELF_PACED).update(player=None)


def card_only_players(places: QuerySet[Pupil]) -> QuerySet[Player]:
    """Those who were made for these places' cards, and have made no account and joined no other class."""
    elsewhere = Pupil.with_removed.filter(player=OuterRef("player")).exclude(pk=OuterRef("pk"))
    carded = places.exclude(card_code=None).filter(~Exists(elsewhere))
    return Player.objects.filter(pk__in=carded.values("player"), registered_at=None)


def sign_out_cards(places: QuerySet[Pupil]) -> int:
    """Sessions are tied to the password, so a new unusable one ends them. Gives how many players."""
    return card_only_players(places).update(password=make_password(None))


def lock_rooms_of(places: QuerySet[Pupil]) -> list[int]:
    return lock_all(Room.objects.filter(pk__in=Seat.objects.filter(pupil__in=places).values("room")))


def _class_named(teacher_id: int, name: str) -> SchoolClass | None:
    classes = SchoolClass.objects.filter(teacher=teacher_id).order_by("-pk")
    return next((each for each in classes if each.name.casefold() == name.casefold()), None)


def _hand_over(pupil: Pupil, heir: Player) -> None:
    """Only what was played in the class moves. The former player keeps the rest."""
    room_ids = lock_rooms_of(Pupil.with_removed.filter(pk=pupil.pk))
    pupil.seats.update(player=None)
    unseated = pupil.seats.exclude(room__in=heir.seats.values("room"))
    latest_in_each_room = unseated.order_by("room", "removed", "-pk").distinct("room")
    Seat.objects.filter(pk__in=latest_in_each_room.values("pk")).update(player=heir)
    attempts = Attempt.objects.filter(seat__pupil=pupil)
    attempts.update(player=heir)
    expose([heir.pk], set(attempts.values_list("round__passage", flat=True)))
    Pupil.with_removed.filter(pk=pupil.pk).update(player=heir)
    for room_id in room_ids:
        announce_change(room_id)
