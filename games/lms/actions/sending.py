"""Sending grades. Each platform has a thread of its own, so that a slow one holds up no other."""

from datetime import datetime, timedelta
from threading import Thread
from typing import Any, cast

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.service_connector import ServiceConnector

from games.lms.actions.keys import registration_with
from games.lms.calling import Caller
from games.lms.claims import SCORE_SCOPE
from games.lms.queries.grades import due_grades
from games.lms.troubles import OUTAGES, Problem, Trouble
from games.models import LmsGrade, LmsPlatform
from games.shared.locks import locking

MOST_REFUSALS = 10

_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=20), timedelta(minutes=30)
_LEASE = timedelta(minutes=1)  # After which a grade whose sender was killed is due again.
_TICK = timedelta(seconds=1)  # Moodle compares whole seconds.

_senders: dict[int, Thread] = {}


def start_sending() -> list[Thread]:
    """Waits for none of them."""
    platform_ids = due_grades().values("identity__platform")
    for platform in LmsPlatform.objects.filter(pk__in=platform_ids):
        if platform.pk not in _senders or not _senders[platform.pk].is_alive():
            _senders[platform.pk] = Thread(target=_send_all, args=[platform], daemon=True)
            _senders[platform.pk].start()
    return list(_senders.values())


class _Connector(ServiceConnector):
    token: str | None = None

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self.token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        if not (isinstance(access_token, str) and access_token.isascii() and access_token.isprintable()):
            raise Trouble(Problem.UNREADABLE)
        self.token = access_token


def _send_all(platform: LmsPlatform) -> None:
    try:
        connector = _Connector(registration_with(platform), cast(Any, Caller(platform.addresses)))
        while grade := _claim_next(platform):
            connection.close()  # Back to the pool for as long as the platform takes.
            try:
                _send(connector, grade)
            except Trouble as trouble:
                _postpone(grade, trouble)
                if _befalls_all(trouble, connector):
                    for other in due_grades().filter(identity__platform=platform):
                        _postpone(other, trouble)
                    return
                if trouble.problem == Problem.LOCKED:
                    connector.token = None
            else:
                _confirm(grade)
    finally:
        connection.close()


@transaction.atomic
def _claim_next(platform: LmsPlatform) -> LmsGrade | None:
    """The value and its timestamp are fixed together, and stored before anything is sent.

    So a request that timed out, yet arrives, is older than any later one, and the platform drops it.
    """
    due = locking(due_grades().filter(identity__platform=platform), skip_locked=True)
    in_turn = due.order_by(F("stamp").asc(nulls_first=True), "pk")
    if grade := in_turn.select_related("assignment", "identity").first():
        now = timezone.now()
        grade.stamp, grade.due_at = max(now, grade.stamp + _TICK) if grade.stamp else now, now + _LEASE
        grade.save(update_fields=["stamp", "due_at"])
    return grade


def _send(connector: _Connector, grade: LmsGrade) -> None:
    if grade.identity.is_hashed:
        raise Trouble(Problem.BY_EMAIL)
    assert grade.stamp
    score = (
        Grade()
        .set_user_id(grade.identity.subject)
        .set_score_given(grade.done)
        .set_score_maximum(grade.out_of)
        .set_activity_progress("Completed" if grade.done == grade.out_of else "InProgress")
        .set_grading_progress("FullyGraded")  # Moodle and Canvas would otherwise ignore the score.
        .set_timestamp(_written(grade.stamp))
    )
    if grade.done_at:  # Or Canvas would call work late that only an outage had delayed.
        score.set_extra_claims({"submission": {"submittedAt": _written(grade.done_at)}})
    try:
        connector.get_access_token([SCORE_SCOPE])
    except (KeyError, TypeError):
        raise Trouble(Problem.UNREADABLE) from None
    column = AssignmentsGradesService(
        connector, {"scope": [SCORE_SCOPE], "lineitem": grade.assignment.line_item}
    )
    column.put_grade(score)


def _befalls_all(trouble: Trouble, connector: _Connector) -> bool:
    return trouble.problem in OUTAGES or (connector.token is None and trouble.problem != Problem.BY_EMAIL)


def _confirm(grade: LmsGrade) -> None:
    """If it has changed meanwhile, it has a new `due_at`, and stays due."""
    latest_try = LmsGrade.objects.filter(pk=grade.pk, stamp=grade.stamp)
    latest_try.update(sent=grade.done, sent_at=timezone.now(), problem="")
    latest_try.filter(due_at=grade.due_at).update(due_at=None, tries=0)


def _postpone(grade: LmsGrade, trouble: Trouble) -> None:
    is_outage = trouble.problem in OUTAGES
    tries = grade.tries + 1
    if not is_outage and grade.problem in OUTAGES:
        tries = 1  # A long outage does not use up the tries.
    pause = min(_FIRST_PAUSE * 2 ** min(tries - 1, MOST_REFUSALS), _LONGEST_PAUSE)
    LmsGrade.objects.filter(pk=grade.pk, due_at=grade.due_at).update(
        due_at=timezone.now() + pause if is_outage or tries < MOST_REFUSALS else None,
        tries=tries,
        problem=trouble.problem,
        problem_detail=trouble.detail,
    )


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
