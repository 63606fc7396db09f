"""What the teacher's and the pupil's class pages show of lessons and homework."""

from typing import Any

from django import template

from games.accounts.models import Player, SchoolClass
from games.classroom.queries.homework import Homework, Progress, set_for_pupil
from games.classroom.queries.plans import listed_competitions
from games.classroom.ready_plans import READY_LESSONS

register = template.Library()


@register.simple_tag
def lessons_of(teacher: Player, school_class: SchoolClass | None) -> dict[str, Any]:
    return {
        "competitions": listed_competitions(teacher.pk, school_class.pk if school_class else None),
        "classes": teacher.classes.order_by("-created_at"),
        "ready": READY_LESSONS.items(),
    }


@register.simple_tag
def homework_of(player: Player, school_class: SchoolClass | None) -> list[tuple[Homework, Progress]]:
    return set_for_pupil(player.pk, school_class.pk if school_class else None)
