"""Putting scenes among a plan's rounds."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.classroom.actions import scenes
from games.classroom.scenes.registry import SCENES
from games.classroom.views.access import own_plan
from games.classroom.views.plans.forms import MoveSceneForm, NewSceneForm, SceneForm
from games.models import PlannedScene
from games.shared.explaining import accepted
from games.shared.wording import worded


@require_POST
def add(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    fields = accepted(NewSceneForm(plan, request.POST))
    scenes.add_scene(plan, **fields)
    return _back_to(plan_id, fields["key"])


@require_POST
def move(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, fields = own_plan(request, plan_id), accepted(MoveSceneForm(request.POST))
    scenes.move_scene(plan, **fields)
    return _back_to(plan_id, fields["key"])


@require_POST
def remove(request: HttpRequest, plan_id: int) -> HttpResponse:
    scenes.remove_scene(own_plan(request, plan_id), **accepted(SceneForm(request.POST)))
    return redirect(reverse("plan", args=[plan_id], fragment="parts"))


def scene_card(planned: PlannedScene, all_planned: Sequence[PlannedScene], rounds: int) -> dict[str, Any]:
    """Each arrow names the place one step away, past a scene or a round, so sent twice it moves once."""
    scene, after = SCENES[planned.key], planned.after
    title = worded(scene.title)
    together = [each for each in all_planned if each.after == after]
    number, moves = together.index(planned) + 1, []
    if number > 1 or after > 0:
        earlier = (after, number - 1) if number > 1 else (after - 1, None)
        moves.append(("↑", _("Move “{scene}” earlier").format(scene=title), *earlier))
    if number < len(together) or after < rounds:
        later = (after, number + 1) if number < len(together) else (after + 1, 1)
        moves.append(("↓", _("Move “{scene}” later").format(scene=title), *later))
    return {"scene": scene, "moves": moves, "removal": _("Remove “{scene}”").format(scene=title)}


def _back_to(plan_id: int, key: str) -> HttpResponse:
    return redirect(reverse("plan", args=[plan_id], fragment=f"scene-{key}"))
