"""Sharing a class with colleagues."""

from django.db import transaction

from corpora.errors import Refusal
from games.accounts.actions import invite
from games.accounts.models import Invitation, Player, SchoolClass
from games.accounts.queries import site_settings
from games.models import Room
from games.shared.locks import lock_all, locked


@transaction.atomic
def invite_co_teacher(school_class: SchoolClass, sender: Player) -> str:
    """Only the newest link works. It makes a new teacher only where its sender could anyway."""
    locked(SchoolClass, school_class.pk).invitations.all().delete()
    may_make_one = sender.is_superuser or site_settings().teachers_may_sign_up
    return invite(Invitation.Role.TEACHER if may_make_one else Invitation.Role.CO_TEACHER, school_class)


@transaction.atomic
def stop_teaching(class_id: int, leaver_id: int) -> None:
    """Their plans and lessons stay with the class. An owner's class passes to its first co-teacher."""
    school_class = locked(SchoolClass, class_id)
    if leaver_id not in school_class.teacher_ids:
        return
    owner_id = next((each for each in school_class.teacher_ids if each != leaver_id), None)
    if owner_id is None:
        raise Refusal("You are this class’s only teacher. Invite another first, or delete the class.")
    SchoolClass.objects.filter(pk=class_id).update(teacher=owner_id)
    school_class.co_teachers.remove(leaver_id, owner_id)
    school_class.invitations.all().delete()  # The leaver may have kept one.
    school_class.plans.filter(teacher=leaver_id).update(teacher=owner_id)
    hosted = lock_all(Room.objects.filter(plan__school_class=class_id, host=leaver_id))
    Room.objects.filter(pk__in=hosted).update(host=owner_id)
