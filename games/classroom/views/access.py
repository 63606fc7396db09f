"""The checks that a teacher's views open with."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.accounts.access import teacher
from games.accounts.models import SchoolClass
from games.classroom.queries.plans import own_competitions
from games.models import Competition


def own_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(teacher(request).classes, pk=class_id)


def own_competition(request: HttpRequest, competition_id: int) -> Competition:
    return get_object_or_404(own_competitions(teacher(request).pk), pk=competition_id)
