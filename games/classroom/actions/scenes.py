"""Putting scenes among a plan's rounds. `after` is how many rounds come before one."""

from django.db import transaction

from corpora.errors import Refusal
from games.classroom.scenes.registry import SCENES
from games.models import Plan, PlannedScene
from games.shared.locks import locked


@transaction.atomic
def add_scene(plan: Plan, key: str, after: int) -> None:
    """A plan holds a scene once, so adding it again moves it."""
    if key not in SCENES:
        raise Refusal("There is no such scene.")
    locked(Plan, plan.pk)
    PlannedScene.objects.get_or_create(plan=plan, key=key)
    move_scene(plan, key, after)


@transaction.atomic
def move_scene(plan: Plan, key: str, after: int, number: int | None = None) -> None:
    """`number` is its place among the scenes there, from 1. Without one it goes last."""
    locked(Plan, plan.pk)
    scene = plan.scenes.filter(key=key).first()
    if scene is None:
        raise Refusal("That scene has been removed.")
    scene.after = min(after, plan.stages.count())
    together = list(plan.scenes.filter(after=scene.after).exclude(key=key))
    together.insert(len(together) if number is None else min(max(number - 1, 0), len(together)), scene)
    _renumber(together)


@transaction.atomic
def remove_scene(plan: Plan, key: str) -> None:
    locked(Plan, plan.pk)
    if scene := plan.scenes.filter(key=key).first():
        scene.delete()
        _renumber(list(plan.scenes.filter(after=scene.after)))


def copy_scenes(plan: Plan, copy: Plan) -> None:
    for scene in plan.scenes.all():
        add_scene(copy, scene.key, scene.after)


def close_gap(plan: Plan, removed_round: int) -> None:
    """In a locked plan. The scenes on either side of that round come together, in the same order."""
    scenes = list(plan.scenes.all())
    for scene in scenes:
        scene.after -= scene.after >= removed_round
    PlannedScene.objects.bulk_update(scenes, ["after"])
    _renumber([scene for scene in scenes if scene.after == removed_round - 1])


def _renumber(together: list[PlannedScene]) -> None:
    for number, scene in enumerate(together, start=1):
        scene.number = number
    PlannedScene.objects.bulk_update(together, ["after", "number"])
