"""Preparing a competition."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.actions import plans
from games.actions.hosting import open_lesson
from games.models import Room, Stage
from games.queries.plans import own_competitions, previews_of, runs_of
from games.ready_plans import READY_LESSONS, timetable
from games.views.access import found, own_competition, teacher
from games.views.plans.forms import ClassChoiceForm, CompetitionForm, MoveForm, StageForm
from games.views.refusals import accepted, explains_refusals
from guessgame.core.rules.registry import DEFAULT_MODE


@require_POST
@explains_refusals
def create(request: HttpRequest) -> HttpResponse:
    me, ready = teacher(request), found(READY_LESSONS.get(request.POST.get("plan", "")))
    school_class = accepted(ClassChoiceForm(me.pk, request.POST))["school_class"]
    return redirect("competition", plans.create_competition(me, school_class, ready.title, ready.stages()).pk)


@require_safe
@never_cache
def competition(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    previews, runs = previews_of(plan), list(runs_of(plan))
    described = {"title": plan.title, "school_class": plan.school_class_id}
    context = {
        "competition": plan,
        "rounds": [(preview, StageForm.showing(plan.teacher_id, preview.stage)) for preview in previews],
        "previewed": request.GET.get("preview"),
        "timetable": timetable(preview.stage for preview in previews),
        "runs": runs,
        "live": next((room for room in runs if room.kind == Room.Kind.LESSON and not room.ended_at), None),
        "can_add": len(previews) < plans.MAX_STAGES,
        "new_form": StageForm.showing(plan.teacher_id, Stage(mode=DEFAULT_MODE.key, guess_cap=5)),
        "details_form": CompetitionForm(plan.teacher_id, initial=described),
        "copy_form": ClassChoiceForm(plan.teacher_id, initial=described, auto_id="copy-%s"),
    }
    return render(request, "plans/competition.html", context)


@require_POST
@explains_refusals
def run(request: HttpRequest, competition_id: int, rehearsal: bool) -> HttpResponse:
    plan = own_competition(request, competition_id)
    plans.replace_withdrawn_passages(plan)
    return redirect("console", open_lesson(plan, rehearsal=rehearsal).pk)


@require_POST
@explains_refusals
def describe(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    plans.describe_competition(plan, **accepted(CompetitionForm(plan.teacher_id, request.POST)))
    return redirect("competition", plan.pk)


@require_POST
@explains_refusals
def copy(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    made = plans.copy_competition(plan, **accepted(ClassChoiceForm(plan.teacher_id, request.POST)))
    messages.success(request, "This is your copy.")
    return redirect("competition", made.pk)


@require_POST
@explains_refusals
def delete(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    plans.delete_competition(plan)
    messages.success(request, f"“{plan.title}” has been deleted.")
    return redirect("teach")


@require_POST
@explains_refusals
def add_stage(request: HttpRequest, competition_id: int) -> HttpResponse:
    plan = own_competition(request, competition_id)
    return _back_to(plans.add_stage(plan, Stage(**accepted(StageForm(plan.teacher_id, request.POST)))))


@require_POST
@explains_refusals
def change_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.change_stage(stage, **accepted(StageForm(stage.competition.teacher_id, request.POST)))
    return _back_to(stage)


@require_POST
@explains_refusals
def swap_passage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.swap_passage(stage)
    return _back_to(stage, previewing=True)


@require_POST
@explains_refusals
def move_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.move_stage(stage, **accepted(MoveForm(request.POST)))
    return _back_to(stage)


@require_POST
@explains_refusals
def remove_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.remove_stage(stage)
    return redirect("competition", stage.competition_id)


def _own_stage(request: HttpRequest, stage_id: int) -> Stage:
    return get_object_or_404(Stage, pk=stage_id, competition__in=own_competitions(teacher(request).pk))


def _back_to(stage: Stage, previewing: bool = False) -> HttpResponse:
    query = {"preview": stage.pk} if previewing else None
    return redirect(
        reverse("competition", args=[stage.competition_id], query=query, fragment=f"stage-{stage.pk}")
    )
