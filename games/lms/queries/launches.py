"""What a launch refers to."""

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.tokens import token_hash
from games.lms.claims import Message
from games.models import LmsCourse, LmsIdentity, LmsLaunch, LmsPlatform


def message_of(launch: LmsLaunch) -> Message:
    return Message.model_validate_json(launch.message)


def course_of(platform: LmsPlatform, message: Message) -> LmsCourse | None:
    courses = platform.courses.filter(deployment_id=message.deployment_id, context_id=message.context_id)
    return courses.select_related("school_class").first()


def identities_of(platform: LmsPlatform, message: Message) -> QuerySet[LmsIdentity]:
    """One at most."""
    return platform.identities.filter(subject=message.subject, teaches=message.teaches).select_related(
        "player"
    )


def launch_from_frame(frame: str) -> LmsLaunch | None:
    return LmsLaunch.objects.filter(frame_hash=token_hash(frame), expires_at__gt=timezone.now()).last()
