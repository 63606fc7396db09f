"""Letting a verified launch's user into their course's class."""

from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.actions import create_guest, replace_recovery_code
from games.accounts.models import Player, SchoolClass
from games.accounts.rosters import numbered
from games.classroom.actions.classes import create_class, join_class
from games.lms.actions.assigning import assignment_launched
from games.lms.actions.launches import CHOOSING_LIFETIME, STALE, Step, take_step
from games.lms.claims import Message
from games.lms.queries.launches import course_of, identities_of, message_of
from games.lms.queries.work import work_of
from games.models import LmsCourse, LmsLaunch, LmsPlatform
from games.shared.locks import locked


class Arrival(NamedTuple):
    player: Player
    landing: str
    must_choose: bool = False
    lacks_its_work: bool = False


@transaction.atomic
def admit(launch: LmsLaunch, account: Player | None = None) -> Arrival:
    """An instructor's first launch needs an account. A refusal leaves nothing behind."""
    # One at a time, so that two first launches make one class, or one player.
    platform, message = locked(LmsPlatform, launch.platform_id), message_of(launch)
    if message.teaches:
        player = _instructor(platform, message, account)
        course = _taught_course(platform, message, player)
    else:
        player, course = _seated_student(platform, message)
    landing = reverse("class" if message.teaches else "my-class", args=[course.school_class_id])
    if not message.linking and (assignment := assignment_launched(course, message)):
        arrival = Arrival(player, work_of(assignment).path)
    else:
        # The link may have been copied from another course, or its work deleted.
        lacks_work = bool(message.linking or message.work)
        arrival = Arrival(player, landing, lacks_work and message.teaches, lacks_work and not message.teaches)
    step = Step.CHOOSING if arrival.must_choose else Step.OVER
    fields = {"player": player, "landing": arrival.landing, "expires_at": timezone.now() + CHOOSING_LIFETIME}
    if not take_step(launch, Step.VERIFIED, step, **fields):
        raise Refusal(STALE)
    return arrival


@transaction.atomic
def admit_with_new_account(launch: LmsLaunch, name: str) -> tuple[Arrival, str]:
    """It has no password, until the recovery code that this gives is used to set one."""
    try:
        account = Player.objects.create_user(name, is_teacher=True, registered_at=timezone.now())
    except IntegrityError:  # The name was free a moment ago.
        raise Refusal(STALE) from None
    return admit(launch, account), replace_recovery_code(account) or ""


def _instructor(platform: LmsPlatform, message: Message, account: Player | None) -> Player:
    identity = identities_of(platform, message).first()
    if bool(identity) == bool(account):
        raise Refusal(STALE)  # Another launch has settled whose account it is.
    player = identity.player if identity else _remember(platform, message, account)
    if not player.may_teach:
        raise Refusal("The operator has stopped your account from teaching.")
    return player


def _taught_course(platform: LmsPlatform, message: Message, teacher: Player) -> LmsCourse:
    if course := course_of(platform, message):
        if teacher.pk not in course.school_class.teacher_ids:
            course.school_class.co_teachers.add(teacher)
        return course
    # A copied course may have the same title, and must not get the same class.
    [name] = numbered(
        [message.course_title or platform.name[:70]], teacher.classes.values_list("name", flat=True)
    )
    return platform.courses.create(
        deployment_id=message.deployment_id,
        context_id=message.context_id,
        school_class=create_class(teacher, name)[0],
    )


def _seated_student(platform: LmsPlatform, message: Message) -> tuple[Player, LmsCourse]:
    if (course := course_of(platform, message)) is None:
        raise Refusal("Your teacher must open the game from this course before you can.")
    school_class = locked(SchoolClass, course.school_class_id)
    identity = identities_of(platform, message).first()
    # On a shared device, a teacher may have made their own account out of a pupil's guest.
    if identity and identity.player.may_teach:
        identity.delete()
        identity = None
    player = identity.player if identity else _remember(platform, message, create_guest())
    if not school_class.pupils.filter(player=player).exists():
        labels = school_class.pupils.values_list("label", flat=True)
        join_class(school_class, player, numbered([message.name], labels)[0] if message.name else "")
    return player, course


def _remember(platform: LmsPlatform, message: Message, player: Player | None) -> Player:
    assert player
    platform.identities.create(
        subject=message.subject, is_hashed=message.is_hashed, teaches=message.teaches, player=player
    )
    return player
