"""Reading classes: who is in one, and how they stand across its lessons."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import Attempt, Room, Seat
from guessgame.accounts.models import Player, Pupil, SchoolClass
from guessgame.accounts.tokens import bare_code
from guessgame.core.scoring.race import places

_FIRST_POINTS, _LAST_POINTS = 100, 50


@dataclass(frozen=True)
class Member:
    """For the teacher's eyes only."""

    pupil_id: int
    label: str
    nickname: str
    card_code: str | None
    has_arrived: bool

    @property
    def name(self) -> str:
        return self.label or self.nickname


@dataclass(frozen=True)
class ClassStanding:
    """It holds no label, so pupils may see it."""

    pupil_id: int
    nickname: str
    place: int
    points: int
    rounds: int


def classes_of(teacher: Player) -> QuerySet[SchoolClass]:
    return teacher.classes.annotate(size=Count("pupils")).order_by("-created_at")


def enrolments_of(player: Player) -> QuerySet[Pupil]:
    return player.enrolments.select_related("school_class").order_by("-pk")


def class_with_code(typed: str) -> SchoolClass | None:
    code = bare_code(typed)
    return SchoolClass.objects.filter(join_code=code).first() if code else None


def pupil_with_card(typed: str) -> Pupil | None:
    holders = Pupil.objects.filter(card_code=bare_code(typed), player__registered_at=None)
    return holders.select_related("player", "school_class").first()


def members_of(class_id: int) -> list[Member]:
    pupils = Pupil.objects.filter(school_class=class_id)
    rows = pupils.values_list("pk", "label", _nickname(), "card_code", "player__last_login")
    members = [Member(pk, label, nickname, code, bool(seen)) for pk, label, nickname, code, seen in rows]
    return sorted(members, key=lambda member: (not member.label, member.name.casefold()))


def nickname_of(pupil: Pupil) -> str:
    return str(Pupil.objects.values_list(_nickname(), flat=True).get(pk=pupil.pk))


def open_lessons(class_id: int) -> QuerySet[Room]:
    lessons = Room.objects.filter(competition__school_class=class_id, kind=Room.Kind.LESSON, ended_at=None)
    return lessons.select_related("competition").order_by("-created_at")


def class_standings(class_id: int) -> list[ClassStanding]:
    """Places earn the points, since scores on different passages and in different modes do not compare."""
    played = Attempt.objects.placed().filter(
        seat__pupil__school_class=class_id,
        seat__is_simulated=False,
        round__room__kind=Room.Kind.LESSON,
        round__room__ranks_hidden=False,
    )
    scores: dict[int, dict[int, float]] = defaultdict(dict)
    rows = played.order_by("-position", "started_at").values_list("round", "seat__pupil", "score")
    for round_id, pupil_id, score in rows:
        scores[round_id].setdefault(pupil_id, score or 0)
    points: Counter[int] = Counter()
    rounds: Counter[int] = Counter()
    for of_round in scores.values():
        step = (_FIRST_POINTS - _LAST_POINTS) / max(len(of_round) - 1, 1)
        for pupil_id, place in zip(of_round, places(list(of_round.values())), strict=True):
            points[pupil_id] += round(_FIRST_POINTS - step * (place - 1))
            rounds[pupil_id] += 1
    nicknames = dict(Pupil.objects.filter(school_class=class_id).values_list("pk", _nickname()))
    ranked = [(pupil_id, total) for pupil_id, total in points.most_common() if pupil_id in nicknames]
    return [
        ClassStanding(pupil_id, nicknames[pupil_id], place, total, rounds[pupil_id])
        for (pupil_id, total), place in zip(ranked, places([-total for _, total in ranked]), strict=True)
    ]


def _nickname() -> Coalesce:
    """A pupil goes by the name that their classmates last saw."""
    seats = Seat.objects.filter(pupil=OuterRef("pk"), removed=False).order_by("-pk")
    return Coalesce(Subquery(seats.values("name")[:1]), "player__name")
