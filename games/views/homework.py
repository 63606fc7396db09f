"""Setting homework, doing it, and seeing who has."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.actions import homework as actions
from games.formats import FORMATS
from games.models import Room
from games.queries.homework import (
    Homework,
    completion_list,
    homework_in,
    homework_rooms,
    is_expected,
    own_progress,
    set_passages,
)
from games.queries.plans import previews_of, runs_of
from games.views.access import found, known_player, own_competition, teacher
from games.views.plans.forms import DeadlineForm, HomeworkForm
from games.views.refusals import accepted, explains_refusals
from games.views.share_links import share_link

_USUAL_DAYS = 7
_USUAL_HOUR = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def set_homework(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    previews = previews_of(plan)
    usual = {
        "deadline": (timezone.localtime() + timedelta(days=_USUAL_DAYS)).replace(hour=_USUAL_HOUR, minute=0),
        # A plan with rounds for a room is meant to be taught, and homework must not spoil it.
        "as_previewed": not any(FORMATS[preview.stage.format].needs_a_room for preview in previews),
    }
    form = HomeworkForm(request.POST if request.method == "POST" else None, initial=usual)
    if form.is_valid():
        return redirect("homework", actions.set_homework(plan, **form.cleaned_data).code)
    context = {
        "competition": plan,
        "previews": previews,
        "form": form,
        "is_unplayed": not any(preview.is_seen for preview in previews),
        "earlier": runs_of(plan).filter(kind=Room.Kind.HOMEWORK, rounds__deadline__gt=timezone.now()),
    }
    return render(request, "homework/set.html", context)


@require_safe
@never_cache
def homework(request: HttpRequest, code: str) -> HttpResponse:
    room, player_id = get_object_or_404(homework_rooms(), code=code), request.user.pk
    actions.close_overdue_homework([room])
    work = homework_in(room)
    if player_id and player_id == found(room.competition).teacher_id:
        return _teachers_page(request, work)
    context = {"homework": work, "competition": room.competition}
    if player_id and is_expected(room, player_id):
        return render(request, "homework/tasks.html", context | {"progress": own_progress(work, player_id)})
    return render(request, "homework/join.html", context)


@require_POST
@explains_refusals
def play(request: HttpRequest, code: str, number: int) -> HttpResponse:
    room = get_object_or_404(homework_rooms(), code=code, rounds__number=number)
    player = known_player(request)
    found(room if is_expected(room, player.pk) else None)
    return redirect(actions.start_or_resume_task(room, player, number))


@require_POST
@explains_refusals
def move_deadline(request: HttpRequest, code: str) -> HttpResponse:
    actions.move_deadline(_own_homework(request, code), **accepted(DeadlineForm(request.POST)))
    messages.success(request, "The deadline has been changed.")
    return redirect("homework", code)


@require_POST
@explains_refusals
def swap_passage(request: HttpRequest, code: str, number: int) -> HttpResponse:
    room = _own_homework(request, code)
    found(room.rounds.filter(number=number).first())
    actions.swap_set_passage(room, number)
    return redirect(reverse("homework", args=[code], query={"preview": number}, fragment=f"round-{number}"))


@require_POST
def admit(request: HttpRequest, code: str) -> HttpResponse:
    actions.admit_newcomers(_own_homework(request, code), admitted="admitted" in request.POST)
    return redirect("homework", code)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    room = _own_homework(request, code)
    actions.delete_homework(room)
    messages.success(request, "The homework has been deleted.")
    return redirect("competition", room.competition_id)


def _own_homework(request: HttpRequest, code: str) -> Room:
    return get_object_or_404(homework_rooms(), code=code, competition__teacher=teacher(request))


def _teachers_page(request: HttpRequest, work: Homework) -> HttpResponse:
    room = _own_homework(request, work.room.code)
    rows = completion_list(work)
    context = {
        "homework": work,
        "competition": room.competition,
        "link": share_link(request, reverse("homework", args=[room.code])),
        "rows": rows,
        "complete": sum(row.is_complete for row in rows),
        "passages": set_passages(room),
        "previewed": request.GET.get("preview"),
        "form": DeadlineForm(initial={"deadline": work.deadline}),
    }
    return render(request, "homework/completion.html", context)
