"""Who has completed how much of an assignment."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.accounts.models import Pupil
from games.models import Attempt, LmsAssignment, LmsCourse, Run

_COMMIT_MARGIN = timedelta(minutes=1)  # A time is taken before its transaction ends.
_CHECKED_ANYWAY = timedelta(hours=1)  # Merging and restoring pupils leave no time behind.


class Completion(NamedTuple):
    done: int
    done_at: datetime | None


NOTHING = Completion(0, None)


def assignments_to_check() -> QuerySet[LmsAssignment]:
    since = OuterRef("checked_at") - _COMMIT_MARGIN
    return LmsAssignment.objects.exclude(line_item="").filter(
        Q(checked_at=None)
        | Q(checked_at__lt=timezone.now() - _CHECKED_ANYWAY)
        | Exists(Attempt.objects.filter(round__room=OuterRef("room"), closed_at__gt=since))
        | Exists(Run.objects.filter(entry__arena=OuterRef("arena"), is_final=True, finished_at__gt=since))
    )


def completion_of(assignment: LmsAssignment) -> tuple[int, dict[int, Completion]]:
    """How many parts it has, and those done, by the pupil's main id. An arena's one part is its final run."""
    if assignment.room:
        attempts = Attempt.objects.filter(round__room=assignment.room, position__gte=F("round__length"))
        main_id = Coalesce("seat__pupil__merged_into", "seat__pupil")
        rows = list(attempts.exclude(closed_at=None).values_list(main_id, "round", "closed_at"))
    else:
        runs = Run.objects.filter(entry__arena=assignment.arena, is_final=True).exclude(finished_at=None)
        main_id = Coalesce("entry__pupil__merged_into", "entry__pupil")
        rows = list(runs.values_list(main_id, "entry__arena", "finished_at"))
    parts: dict[int, dict[int, datetime]] = defaultdict(dict)
    for pupil_id, part, finished_at in rows:
        parts[pupil_id][part] = min(finished_at, parts[pupil_id].get(part, finished_at))
    out_of = assignment.room.rounds.count() if assignment.room else 1
    return out_of, {pupil_id: Completion(len(own), max(own.values())) for pupil_id, own in parts.items()}


def launched_pupils(course: LmsCourse) -> list[tuple[int, Pupil]]:
    """Those whom the platform knows, each with the id of their identity there."""
    pupils = {pupil.player_id: pupil for pupil in course.school_class.pupils.all()}
    identities = course.platform.identities.filter(player__in=pupils, teaches=False)
    return [(pk, pupils[player_id]) for pk, player_id in identities.values_list("pk", "player")]
