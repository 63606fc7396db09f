"""Preparing a plan."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from corpora.queries import stocked_shelves
from corpora.text.languages import ENGLISH
from games.accounts.access import teacher
from games.classroom.actions import plans
from games.classroom.actions.exit_questions import write_question
from games.classroom.actions.lessons import open_lesson
from games.classroom.queries.plans import (
    Preview,
    own_plans,
    previews_of,
    question_of,
    runs_of,
    usual_language,
)
from games.classroom.ready_plans import READY_LESSONS
from games.classroom.round_rules import language_of
from games.classroom.scenes.exit import EXIT
from games.classroom.timetable import in_order, timetable
from games.classroom.views.access import own_plan
from games.classroom.views.plans.forms import (
    ClassChoiceForm,
    MoveForm,
    NewSceneForm,
    PlanForm,
    QuestionForm,
    StageForm,
    SwapForm,
)
from games.classroom.views.plans.scenes import scene_card
from games.models import Plan, PlannedRound, PlannedScene
from games.rules.registry import DEFAULT_MODE
from games.shared.explaining import accepted, carried_out
from games.shared.lookups import found

_COPY_IDS = "copy-%s"


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    me, key = teacher(request), request.POST.get("plan", "")
    found(READY_LESSONS.get(key))
    school_class = accepted(ClassChoiceForm(me.pk, request.POST))["school_class"]
    return redirect("plan", plans.prepare_plan(me, school_class, key).pk)


@require_safe
def plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    return _page(request, own_plan(request, plan_id))


@require_safe
def notes(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    return render(request, "classroom/plans/notes.html", _outline(plan, previews_of(plan)))


@require_POST
def question(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    form = QuestionForm.showing(question_of(plan), request.POST)
    carried_out(form, partial(write_question, plan))
    return _page(request, plan, {"question": form}) if form.errors else redirect("plan", plan.pk)


@require_POST
def run(request: HttpRequest, plan_id: int, rehearsal: bool) -> HttpResponse:
    plan = own_plan(request, plan_id)
    plans.replace_withdrawn_passages(plan)
    return redirect("console", open_lesson(plan, rehearsal, teacher(request)).pk)


@require_POST
def describe(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    form = PlanForm(teacher(request).pk, request.POST)
    carried_out(form, partial(plans.describe_plan, plan, teacher(request)))
    return _page(request, plan, {"details": form}) if form.errors else redirect("plan", plan.pk)


@require_POST
def copy(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    form = ClassChoiceForm(teacher(request).pk, request.POST, auto_id=_COPY_IDS)
    if made := carried_out(form, partial(plans.copy_plan, plan, teacher(request))):
        messages.success(request, _("This is your copy."))
        return redirect("plan", made.pk)
    return _page(request, plan, {"copy": form})


@require_POST
def delete(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    plans.delete_plan(plan)
    messages.success(request, _("“{title}” has been deleted.").format(title=plan.title))
    return redirect("teach")


@require_POST
def add_stage(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    form = StageForm.showing(teacher(request).pk, _usual_stage(plan), request.POST)
    stage = carried_out(form, lambda **fields: plans.add_stage(plan, PlannedRound(**fields)))
    return _back_to(stage) if stage else _page(request, plan, {"new": form})


@require_POST
def change_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    form = StageForm.showing(teacher(request).pk, stage, request.POST)
    carried_out(form, partial(plans.change_stage, stage))
    return _page(request, stage.plan, {stage.pk: form}) if form.errors else _back_to(stage)


@require_POST
def swap_passage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.swap_passage(stage, **accepted(SwapForm(request.POST)))
    return _back_to(stage)


@require_POST
def move_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.move_stage(stage, **accepted(MoveForm(request.POST)))
    return _back_to(stage)


@require_POST
def remove_stage(request: HttpRequest, stage_id: int) -> HttpResponse:
    stage = _own_stage(request, stage_id)
    plans.remove_stage(stage)
    return redirect("plan", stage.plan_id)


def _page(request: HttpRequest, plan: Plan, refused: Mapping[str | int, Form] | None = None) -> HttpResponse:
    """A refused form is shown in place of the fresh one. A round's goes by its stage's id."""
    previews, runs, me = previews_of(plan), list(runs_of(plan)), teacher(request).pk
    outline, scenes = _outline(plan, previews), list(plan.scenes.all())
    described = {"title": plan.title, "school_class": plan.school_class_id}
    forms: dict[str | int, Form] = {
        "new": StageForm.showing(me, _usual_stage(plan)),
        "scene": NewSceneForm(plan),
        "question": QuestionForm.showing(outline["question"]),
        "details": PlanForm(me, initial=described),
        "copy": ClassChoiceForm(me, initial=described, auto_id=_COPY_IDS),
        **{preview.stage.pk: StageForm.showing(me, preview.stage) for preview in previews},
    }
    forms.update(refused or {})
    stocked = stocked_shelves()
    for form in forms.values():
        if isinstance(form, StageForm):
            form.offer_only(stocked)
    rounds = [(preview, forms[preview.stage.pk]) for preview in previews]
    context = outline | {
        "rounds": rounds,
        "parts": [
            scene_card(part, scenes, len(rounds)) if isinstance(part, PlannedScene) else part
            for part in in_order(rounds, scenes)
        ],
        "runs": runs,
        "live": next((room for room in runs if room.is_taught and not room.ended_at), None),
        "can_add": len(previews) < plans.MAX_STAGES,
        "forms": forms,
    }
    return render(request, "classroom/plans/plan.html", context)


def _outline(plan: Plan, previews: list[Preview]) -> dict[str, Any]:
    return {
        "plan": plan,
        "ready": READY_LESSONS.get(plan.ready),
        "timetable": timetable([(each.stage, each.positions) for each in previews], plan.scenes.all()),
        "question": question_of(plan),
        "leaves_english": any(language_of(each.stage) != ENGLISH.code for each in previews),
        "exit_key": EXIT.key,
    }


def _usual_stage(plan: Plan) -> PlannedRound:
    stage = PlannedRound(plan=plan, mode=DEFAULT_MODE.key, guess_cap=5)
    stage.language = usual_language(stage)
    return stage


def _own_stage(request: HttpRequest, stage_id: int) -> PlannedRound:
    plans_of_mine = own_plans(teacher(request).pk)
    if not PlannedRound.objects.filter(
        pk=stage_id
    ).exists():  # From a page that another tab has left out of date.
        raise Refusal(plans.REMOVED)
    return get_object_or_404(PlannedRound, pk=stage_id, plan__in=plans_of_mine)


def _back_to(stage: PlannedRound) -> HttpResponse:
    return redirect(reverse("plan", args=[stage.plan_id], fragment=f"stage-{stage.pk}"))
