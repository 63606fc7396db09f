"""What the teacher's and the pupil's class pages, and reports, show of lessons and homework."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from games.accounts.models import Player, SchoolClass
from games.classroom.queries.homework import Homework, HomeworkProgress, set_for_pupil
from games.classroom.queries.plans import listed_plans
from games.classroom.queries.report_tables import RoundReport
from games.classroom.ready_plans import READY_LESSONS
from games.models import Room
from games.shared.wording import worded

register = template.Library()


@register.simple_tag
def lessons_of(teacher: Player, school_class: SchoolClass | None) -> dict[str, Any]:
    return {
        "plans": listed_plans(teacher.pk, school_class.pk if school_class else None),
        "classes": teacher.taught_classes.order_by("-created_at"),
        "whole": [(key, ready) for key, ready in READY_LESSONS.items() if ready.audience],
        "rounds_only": [(key, ready) for key, ready in READY_LESSONS.items() if not ready.audience],
    }


@register.simple_tag
def homework_of(player: Player, school_class: SchoolClass | None) -> list[tuple[Homework, HomeworkProgress]]:
    return set_for_pupil(player.pk, school_class.pk if school_class else None)


@register.simple_tag
def round_title(report: RoundReport, room: Room) -> str:
    number, name = report.round.number, worded(report.format.name)
    if room.is_self_paced:
        return _("Round {number}").format(number=number)
    title = f"{number}. {name}"
    return title if report.round.closed_at else _("{round} (in play)").format(round=title)


@register.filter
def team_means(report: RoundReport) -> str:
    return ", ".join(f"{worded(team)} {intcomma(points)}" for team, points in report.team_points)
