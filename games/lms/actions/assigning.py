"""Making a homework or an arena one of a course's assignments."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, cast

from django.db import transaction
from django.utils import timezone
from pylti1p3.deep_link import DeepLink, TDeepLinkData

from corpora.errors import Refusal
from games.accounts.models import Player, SchoolClass
from games.classroom.actions.homework import set_homework
from games.classroom.actions.plans import prepare_plan
from games.lms.actions.keys import registration_with
from games.lms.actions.launches import STALE, Step, take_step
from games.lms.claims import WORK_PARAMETER, Message
from games.lms.queries.launches import message_of
from games.lms.queries.work import Work, work_named, work_of
from games.models import LmsAssignment, LmsCourse, LmsLaunch, Plan
from games.shared.locks import locked

_FULL_MARKS = 100


def homework_from(
    teacher: Player, school_class: SchoolClass, plan: Plan | str, deadline: datetime, as_previewed: bool
) -> Work:
    """From one of the class's plans, or a ready plan's key."""
    if isinstance(plan, str):
        plan, as_previewed = prepare_plan(teacher, school_class, plan), True
    return Work(room=set_homework(plan, deadline, as_previewed))


@transaction.atomic
def choose_work(
    launch: LmsLaunch, course: LmsCourse, launch_url: str, make: Callable[..., Work], **fields: Any
) -> Work:
    if locked(LmsLaunch, launch.pk).step != Step.CHOOSING:
        raise Refusal(STALE)
    work, message = make(**fields), message_of(launch)
    if message.linking:
        take_step(launch, Step.CHOOSING, Step.CHOSEN, item=_item(work, launch_url), landing=work.path)
    else:
        _assign(course, message, work)
        take_step(launch, Step.CHOOSING, Step.OVER, landing=work.path)
    return work


def signed_answer(launch: LmsLaunch) -> tuple[str, str]:
    """Where the choice goes back to, and the token that carries it. It is given once."""
    if not take_step(launch, Step.CHOSEN, Step.OVER):
        raise Refusal(STALE)
    message = message_of(launch)
    assert message.linking
    settings = cast(TDeepLinkData, message.linking.model_dump())
    link = DeepLink(registration_with(launch.platform), message.deployment_id, settings)
    claims = {name: value for name, value in link.get_message_jwt([]).items() if value is not None}
    # The library's own items cannot carry a deadline, or ask for a window.
    claims["https://purl.imsglobal.org/spec/lti-dl/claim/content_items"] = [launch.item]
    return message.linking.deep_link_return_url, link.encode_jwt(claims)


def assignment_launched(course: LmsCourse, message: Message) -> LmsAssignment | None:
    """A platform tells of an assignment, and of its column in the gradebook, only when someone opens it."""
    if work := work_named(course.school_class, message.work):
        return _assign(course, message, work)
    assignment = course.assignments.filter(link_id=message.link_id).first()
    return assignment and _assign(course, message, work_of(assignment))


def _assign(course: LmsCourse, message: Message, work: Work) -> LmsAssignment:
    assignment, _ = course.assignments.get_or_create(link_id=message.link_id, defaults=work._asdict())
    line_item = message.line_item or assignment.line_item
    if (work_of(assignment), assignment.line_item) != (work, line_item):
        has_new_column = assignment.line_item != line_item
        assignment.room, assignment.arena = work
        assignment.line_item, assignment.checked_at = line_item, None
        assignment.save()
        if has_new_column:
            assignment.grades.update(due_at=timezone.now(), tries=0, sent=None, sent_at=None, problem="")
    return assignment


def _item(work: Work, launch_url: str) -> dict[str, Any]:
    return {
        "type": "ltiResourceLink",
        "title": work.title,
        "url": launch_url,
        "custom": {WORK_PARAMETER: work.key},
        "lineItem": {"scoreMaximum": _FULL_MARKS, "label": work.title},
        "submission": {"endDateTime": work.deadline.isoformat(timespec="seconds")},
        "window": {"targetName": "_blank"},
    }
