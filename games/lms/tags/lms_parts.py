"""What other features' pages show of a course."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.accounts.models import SchoolClass
from games.lms.addresses import Tool, tool_at
from games.lms.queries.grades import shown_grades
from games.models import LmsCourse

register = template.Library()


@register.inclusion_tag("lms/of_class.html")
def class_grades(school_class: SchoolClass | None) -> dict[str, Any]:
    course = school_class and LmsCourse.objects.filter(school_class=school_class).first()
    failed = shown_grades().filter(assignment__course=course).exclude(problem="").count() if course else 0
    return {"course": course, "failed": failed}


@register.simple_tag
def tool_addresses(request: HttpRequest) -> Tool:
    return tool_at(request)
