"""Reading classes: who is in one, and how they stand across its lessons."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from games.accounts.models import Player, Pupil, SchoolClass
from games.accounts.rosters import plain_words
from games.accounts.tokens import bare_code
from games.models import Attempt, Room, Seat, Vote
from games.play.queries.nicknames import latest_nickname
from games.scoring.race import places

_FIRST_POINTS, _LAST_POINTS = 100, 50


@dataclass(frozen=True)
class Member:
    """For the teacher's eyes only."""

    pupil_id: int
    label: str
    nickname: str
    card_code: str | None
    student_id: str
    card_is_unused: bool
    is_removed: bool
    places: tuple[Pupil, ...]  # The main one, then any that were merged into it.

    @property
    def name(self) -> str:
        return self.label or self.nickname

    @property
    def status(self) -> str:
        if not self.label:
            return gettext("no label")
        return gettext("card not used yet") if self.card_is_unused else self.nickname

    def was_in_class(self, moment: datetime) -> bool:
        return any(
            place.joined_at <= moment
            and (place.removed_at is None or moment < place.removed_at)
            and not any(left <= moment < returned for left, returned in place.absences)
            for place in self.places
        )


@dataclass(frozen=True)
class ClassStanding:
    """It holds no label, so pupils may see it."""

    pupil_id: int
    nickname: str
    place: int
    points: int
    rounds: int


def classes_of(teacher: Player) -> QuerySet[SchoolClass]:
    listed = Q(pupils__removed_at=None, pupils__merged_into=None)
    return teacher.taught_classes.annotate(size=Count("pupils", listed)).order_by("-created_at")


def enrolments_of(player: Player) -> QuerySet[Pupil]:
    return player.enrolments.select_related("school_class").order_by("-pk")


def class_with_code(typed: str) -> SchoolClass | None:
    code = bare_code(typed)
    return SchoolClass.objects.filter(join_code=code).first() if code else None


def pupil_with_card(typed: str) -> Pupil | None:
    holders = Pupil.objects.filter(card_code=bare_code(typed), player__registered_at=None)
    return holders.select_related("player", "school_class").first()


def places_with_merged(class_id: int, pupil_ids: Collection[int]) -> QuerySet[Pupil]:
    chosen = Q(pk__in=pupil_ids, merged_into=None) | Q(merged_into__in=pupil_ids)
    return Pupil.with_removed.filter(chosen, school_class=class_id)


def members_of(class_id: int) -> list[Member]:
    return [member for member in members_ever_of(class_id) if not member.is_removed]


def members_ever_of(class_id: int) -> list[Member]:
    """With those who were removed."""
    places = Pupil.with_removed.filter(school_class=class_id).exclude(player=F("school_class__teacher"))
    known = places.annotate(
        nickname=latest_nickname(),
        signed_in_at=F("player__last_login"),
        has_sat=Exists(Seat.objects.filter(pupil=OuterRef("pk"))),
    )
    by_child = defaultdict(list)
    for place in known.order_by(F("merged_into").asc(nulls_first=True), "pk"):
        by_child[place.main_id].append(place)
    members = [
        Member(
            pupil_id=main.pk,
            label=main.label,
            nickname=main.nickname,
            card_code=main.card_code,
            student_id=main.student_id,
            card_is_unused=bool(main.card_code) and not (main.signed_in_at or merged or main.has_sat),
            is_removed=main.removed_at is not None,
            places=(main, *merged),
        )
        for main, *merged in by_child.values()
    ]
    return sorted(members, key=lambda member: (not member.label, plain_words(member.name), member.pupil_id))


def seats_of_child(room: Room, player_id: int) -> QuerySet[Seat]:
    """The player's seat, and those of the places that the teacher has merged with theirs."""
    own = Pupil.objects.filter(player=player_id, school_class__plans=room.plan_id).first()
    return room.seats.filter(Q(player=player_id) | Q(pupil__in=own.with_merged() if own else []))


def rounds_played_by(member: Member) -> int:
    guessed = Attempt.objects.filter(seat__pupil__in=member.places, guess_count__gt=0).values("round")
    return guessed.union(Vote.objects.filter(seat__pupil__in=member.places).values("round")).count()


def open_lessons(class_id: int) -> QuerySet[Room]:
    lessons = Room.objects.being_taught().filter(plan__school_class=class_id)
    return lessons.select_related("plan").order_by("-created_at")


def class_standings(class_id: int) -> list[ClassStanding]:
    """Places earn the points, since scores on different passages and in different modes do not compare."""
    # Whoever had a place in a round keeps it, in the class or not, so nobody else's points ever change.
    played = Attempt.objects.placed().filter(
        Q(seat__pupil__isnull=False) | Q(seat__player=None),
        round__room__plan__school_class=class_id,
        seat__is_simulated=False,
        seat__is_crowd=False,
        round__room__kind__in=Room.TAUGHT,
        round__room__ranks_hidden=False,
    )
    child = Coalesce("seat__pupil__merged_into", "seat__pupil")
    fields: dict[int, list[tuple[int, float]]] = defaultdict(list)
    scores = played.order_by("-position", "started_at").values_list("round", child, "score")
    for round_id, pupil_id, score in scores:
        fields[round_id].append((pupil_id, score or 0))
    points: Counter[int] = Counter()
    rounds: Counter[int] = Counter()
    for field in fields.values():
        earned = _points_earned(field)
        points.update(earned)
        rounds.update(earned.keys())
    nicknames = dict(Pupil.objects.filter(school_class=class_id).values_list("pk", latest_nickname()))
    ranked = [(pupil_id, total) for pupil_id, total in points.most_common() if pupil_id in nicknames]
    return [
        ClassStanding(pupil_id, nicknames[pupil_id], place, total, rounds[pupil_id])
        for (pupil_id, total), place in zip(ranked, places([-total for _, total in ranked]), strict=True)
    ]


def _points_earned(field: list[tuple[int, float]]) -> dict[int, int]:
    """From each seat's pupil and score. Of a pupil's two seats, the first listed counts."""
    step = (_FIRST_POINTS - _LAST_POINTS) / max(len(field) - 1, 1)
    earned: dict[int, int] = {}
    for (pupil_id, _), place in zip(field, places([score for _, score in field]), strict=True):
        earned.setdefault(pupil_id, round(_FIRST_POINTS - step * (place - 1)))
    return earned
