"""The page where a teacher sets the teams, of a class or of one lesson."""

import random
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from corpora.errors import Refusal
from games.accounts.access import teacher
from games.classroom.actions.teams import Choices, keep_lesson_teams, set_class_teams, set_lesson_teams
from games.classroom.queries.teams import TeamMember, by_team, class_teams, lesson_teams
from games.classroom.views.access import own_class
from games.models import Room
from games.rooms.queries.rooms import lessons_hosted_by
from games.scoring.teams import TEAM_NAMES
from games.shared.explaining import accepted
from games.shared.sent_numbers import numbers_in


class TeamsForm(forms.Form):
    """One of three: move the ticked to a team, shuffle everyone into so many, or clear them all."""

    team = forms.IntegerField(
        label=gettext_lazy("Team"), required=False, min_value=0, max_value=len(TEAM_NAMES) - 1
    )
    count = forms.IntegerField(
        label=gettext_lazy("Number of teams"), required=False, min_value=2, max_value=len(TEAM_NAMES)
    )
    clear = forms.BooleanField(required=False)


def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, members = own_class(request, class_id), class_teams(class_id)
    if request.method == "POST":
        set_class_teams(school_class, _chosen(request.POST, members))
        return redirect("class-teams", class_id)
    return _page(request, members, school_class=school_class)


def of_lesson(request: HttpRequest, room_id: int) -> HttpResponse:
    lessons = lessons_hosted_by(teacher(request).pk).exclude(kind__in=Room.FINALS)
    room = get_object_or_404(lessons, pk=room_id)
    school_class = room.plan.school_class if room.plan and room.is_taught else None
    if request.method != "POST":
        return _page(request, lesson_teams(room), room=room, school_class=school_class)
    if school_class and "keep" in request.POST:
        keep_lesson_teams(room, school_class)
        messages.success(request, _("The class keeps these teams for its later lessons."))
    else:
        set_lesson_teams(room_id, _chosen(request.POST, lesson_teams(room)))
    return redirect("lesson-teams", room_id)


def _chosen(sent: QueryDict, members: Sequence[TeamMember]) -> Choices:
    asked, ids = accepted(TeamsForm(sent)), [member.id for member in members]
    if asked["clear"]:
        return dict.fromkeys(ids)
    if count := asked["count"]:
        return {each: turn % count for turn, each in enumerate(random.sample(ids, len(ids)))}
    if ticked := set(numbers_in(sent.getlist("pupil"))).intersection(ids):
        return dict.fromkeys(ticked, asked["team"])
    raise Refusal("Tick some pupils first, then choose their team.")


def _page(request: HttpRequest, members: Sequence[TeamMember], **context: Any) -> HttpResponse:
    context |= {
        "groups": by_team(members),
        "team_names": TEAM_NAMES,
        "counts": range(2, len(TEAM_NAMES) + 1),
        "are_set": any(member.team is not None for member in members),
    }
    return render(request, "classroom/classes/teams.html", context)
