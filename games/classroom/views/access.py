"""The checks that a teacher's views open with."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.accounts.access import teacher
from games.accounts.models import SchoolClass
from games.classroom.queries.plans import own_plans
from games.models import Plan


def own_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(teacher(request).taught_classes, pk=class_id)


def own_plan(request: HttpRequest, plan_id: int) -> Plan:
    return get_object_or_404(own_plans(teacher(request).pk), pk=plan_id)
