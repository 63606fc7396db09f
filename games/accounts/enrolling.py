"""Putting players in a class."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from corpora.errors import Refusal
from corpora.marks import translatable
from games.accounts.models import Player, Pupil, SchoolClass
from games.shared.locks import locked

REMOVED_FROM_CLASS = translatable(
    "Your teacher has taken you out of this class. If that is a mistake, they can put you back."
)


def removed_among(class_id: int | None, player_ids: Iterable[int | None]) -> set[int]:
    """Those whom a door of the class must turn away."""
    places = Pupil.with_removed.filter(school_class=class_id, player__in=player_ids)
    return set(places.exclude(removed_at=None).values_list("player", flat=True))


def enrol(school_class: SchoolClass, player: Player, label: str = "") -> Pupil:
    return Pupil.with_removed.get(pk=enrol_all(school_class, {player.pk: label})[player.pk])


def enrol_all(school_class: SchoolClass, labels: Mapping[int, str]) -> dict[int, int]:
    """Gives pupils' ids by player id. Only a newcomer gets a label: then it is the teacher's to change."""
    pupils = [Pupil(school_class=school_class, player_id=each, label=label) for each, label in labels.items()]
    Pupil.objects.bulk_create(
        pupils, update_conflicts=True, unique_fields=["school_class", "player"], update_fields=["player"]
    )
    return {pupil.player_id: pupil.pk for pupil in pupils}


@transaction.atomic
def merge_pupils(kept: Pupil, other: Pupil) -> None:
    """From now on the other's results are shown as the kept pupil's."""
    locked(SchoolClass, kept.school_class_id)
    pair = Pupil.objects.filter(pk__in=[kept.pk, other.pk], school_class=kept.school_class_id)
    if pair.filter(merged_into=None).count() != 2:
        raise Refusal("Those are no longer two pupils of this class, so nothing was merged.")
    other.with_merged().update(merged_into=kept)
    Pupil.objects.filter(pk=kept.pk, label="").update(label=other.label)
    Pupil.objects.filter(pk=kept.pk, student_id="").update(student_id=other.student_id)
