"""Setting homework, doing it, and seeing who has."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.access import known_player, teacher
from games.accounts.models import Player
from games.accounts.queries import current_player
from games.classroom.actions import homework as actions
from games.classroom.actions import homework_deadline
from games.classroom.actions.homework import take_up
from games.classroom.actions.pupils import bring_homework_to
from games.classroom.queries import homework as queries
from games.classroom.queries.plans import open_homework_of, own_plans, previews_of
from games.classroom.queries.reports import room_report
from games.classroom.views.access import own_plan
from games.classroom.views.class_language import render_for_class
from games.classroom.views.doors import DoorForm
from games.classroom.views.plans.forms import DeadlineForm, HomeworkForm, SwapForm, usual_deadline
from games.models import Room
from games.rooms.queries.holders import known_as
from games.shared.explaining import accepted, carried_out
from games.shared.lookups import found
from games.shared.share_links import share_link


@require_http_methods(["GET", "HEAD", "POST"])
def set_homework(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    previews = previews_of(plan)
    usual = {
        "deadline": usual_deadline(),
        # A plan with rounds for a room is meant to be taught, and homework must not spoil it.
        "as_previewed": not any(each.format.needs_a_room or each.is_set for each in previews),
    }
    form = HomeworkForm(request.POST if request.method == "POST" else None, initial=usual)
    if room := carried_out(form, partial(actions.set_homework, plan)):
        return redirect("homework", room.code)
    context = {
        "plan": plan,
        "previews": previews,
        "form": form,
        "seen": [preview.stage.number for preview in previews if preview.is_seen],
        "earlier": open_homework_of(plan),
    }
    return render(request, "classroom/homework/set.html", context)


@require_safe
def homework(request: HttpRequest, code: str) -> HttpResponse:
    room, player = get_object_or_404(queries.homework_rooms(), code=code), current_player(request)
    if player and player.pk in found(room.plan).teacher_ids:
        return _teachers_page(request, room)
    if player and queries.is_expected(room, player.pk):
        return _pupils_page(request, room, player)
    context = {"homework": queries.homework_in(room), "plan": room.plan}
    return render_for_class(request, found(room.plan).school_class, "classroom/homework/join.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(queries.homework_rooms(), code=code)
    plan = found(room.plan)
    form = DoorForm(request, plan.school_class_id)
    if request.user.pk in plan.teacher_ids or form.lets_in(partial(take_up, room)):
        return redirect("homework", code)
    context = {"homework": queries.homework_in(room), "plan": plan, "form": form}
    return render(request, "classroom/homework/join.html", context)


@require_POST
def play(request: HttpRequest, code: str, number: int) -> HttpResponse:
    room = get_object_or_404(queries.homework_rooms(), code=code, rounds__number=number)
    player = known_player(request)
    found(room if queries.is_expected(room, player.pk) else None)
    return redirect(actions.start_or_resume_task(room, player, number))


@require_POST
def move_deadline(request: HttpRequest, code: str) -> HttpResponse:
    room, form = _own_homework(request, code), DeadlineForm(request.POST)
    if not form.is_valid():
        return _teachers_page(request, room, form)
    homework_deadline.move_deadline(room, **form.cleaned_data)
    messages.success(request, _("The deadline has been changed."))
    return redirect("homework", code)


@require_POST
def swap_passage(request: HttpRequest, code: str, number: int) -> HttpResponse:
    room = _own_homework(request, code)
    found(room.rounds.filter(number=number).first())
    actions.swap_set_passage(room, number, **accepted(SwapForm(request.POST)))
    return redirect(reverse("homework", args=[code], query={"preview": number}, fragment=f"round-{number}"))


@require_POST
def admit(request: HttpRequest, code: str) -> HttpResponse:
    actions.admit_newcomers(_own_homework(request, code), admitted="admitted" in request.POST)
    return redirect("homework", code)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    room = _own_homework(request, code)
    actions.delete_homework(room)
    messages.success(request, _("The homework has been deleted."))
    return redirect("plan", room.plan_id)


def _own_homework(request: HttpRequest, code: str) -> Room:
    return get_object_or_404(queries.homework_rooms(), code=code, plan__in=own_plans(teacher(request).pk))


def _pupils_page(request: HttpRequest, room: Room, player: Player) -> HttpResponse:
    bring_homework_to(player, room)
    work, seat = queries.homework_in(room), room.seats.filter(player=player).first()
    context = {
        "homework": work,
        "plan": room.plan,
        "progress": queries.own_progress(work, player.pk),
        "seat": seat,
        "nickname": seat.name if seat else known_as(player),
    }
    return render(request, "classroom/homework/tasks.html", context)


def _teachers_page(request: HttpRequest, room: Room, refused: DeadlineForm | None = None) -> HttpResponse:
    plan, work = own_plan(request, found(room.plan_id)), queries.homework_in(room)
    context = {
        "homework": work,
        "plan": plan,
        "link": share_link(request, reverse("homework", args=[room.code])),
        "report": room_report(room),
        "others": open_homework_of(plan).exclude(pk=room.pk),
        "passages": queries.set_passages(room),
        "previewed": request.GET.get("preview"),
        "form": refused or DeadlineForm(initial={"deadline": work.deadline}),
    }
    return render(request, "classroom/homework/completion.html", context)
