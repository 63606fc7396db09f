"""Planning a plan. A round copies what it plays from its stage, so no edit here can change one."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from corpora.actions import request_model_play
from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.models import Corpus, Passage
from corpora.text.languages import ENGLISH
from games.accounts.models import Player, SchoolClass
from games.classroom.actions.exit_questions import write_question
from games.classroom.actions.scenes import add_scene, close_gap, copy_scenes
from games.classroom.queries.plans import fresh_passage, has_fit_passage, question_of, runs_of, usual_language
from games.classroom.ready_plans import READY_LESSONS
from games.models import Plan, PlannedRound
from games.play.actions.exposure import note_seen
from games.rooms.formats.registry import FORMATS
from games.shared.locks import lock_all, locked
from games.shared.wording import worded

MAX_STAGES = 12
REMOVED = translatable("That round has been removed.")


@transaction.atomic
def create_plan(
    teacher: Player,
    school_class: SchoolClass | None,
    title: str,
    stages: Iterable[PlannedRound],
    ready: str = "",
) -> Plan:
    plan = Plan.objects.create(teacher=teacher, school_class=school_class, title=title, ready=ready)
    for stage in stages:
        add_stage(plan, stage)
    return plan


@transaction.atomic
def prepare_plan(
    teacher: Player, school_class: SchoolClass | None, key: str, corpus: Corpus | None = None
) -> Plan:
    """From a ready plan, on a chosen text or on any. It is stored in the language of the page."""
    ready = READY_LESSONS[key]
    stages, scenes = ready.laid_out(corpus)
    title = corpus.shown_title if corpus else worded(ready.title)
    plan = create_plan(teacher, school_class, title[:80], stages, key)
    for scene in scenes:
        add_scene(plan, scene.key, scene.after)
    if ready.question:
        write_question(plan, **ready.question.wording)
    return plan


@transaction.atomic
def copy_plan(plan: Plan, teacher: Player, school_class: SchoolClass | None) -> Plan:
    """Another class gets the same passages, so that the two compare. The same class gets new ones."""
    stages = list(plan.stages.all())
    for stage in stages:
        stage.pk = None
        if school_class == plan.school_class:
            stage.passage = None
    copy = create_plan(teacher, school_class, plan.title, stages, plan.ready)
    write_question(copy, **question_of(plan).wording)
    copy_scenes(plan, copy)
    return copy


@transaction.atomic
def describe_plan(plan: Plan, teacher: Player, title: str, school_class: SchoolClass | None) -> None:
    locked(Plan, plan.pk)
    if school_class != plan.school_class and runs_of(plan).exists():
        raise Refusal("This has been played, so it stays with its class. Make a copy for another.")
    keeper_id = plan.teacher_id if school_class == plan.school_class else teacher.pk
    Plan.objects.filter(pk=plan.pk).update(title=title, school_class=school_class, teacher=keeper_id)


@transaction.atomic
def delete_plan(plan: Plan) -> None:
    locked(Plan, plan.pk)
    if plan.rooms.being_taught().exists():
        raise Refusal("This lesson is still on. End it from its console first.")
    lock_all(plan.rooms.all())
    plan.delete()


@transaction.atomic
def add_stage(plan: Plan, stage: PlannedRound) -> PlannedRound:
    locked(Plan, plan.pk)
    stage.plan, stage.number = plan, plan.stages.count() + 1
    if stage.number > MAX_STAGES:
        raise Refusal.counted(
            "A plan has at most {count} round.", "A plan has at most {count} rounds.", count=MAX_STAGES
        )
    stage.language = stage.language or usual_language(stage)
    return _settle(stage)


@transaction.atomic
def change_stage(stage: PlannedRound, **fields: Any) -> None:
    """The passage stays, unless the new settings call for another."""
    stage = _latest(stage)
    asks_anew = any(fields[name] != getattr(stage, name) for name in ("difficulty", "shelf"))
    for name, value in fields.items():
        setattr(stage, name, value)
    _settle(stage, needs_another=asks_anew and fresh_passage(stage) is not None)


@transaction.atomic
def swap_passage(stage: PlannedRound, unwanted: int | None) -> None:
    """A page that is out of date cannot throw away a passage that it never showed."""
    stage = _latest(stage)
    _settle(stage, needs_another=unwanted in (None, stage.passage_id))


@transaction.atomic
def move_stage(stage: PlannedRound, number: int) -> None:
    stage = _latest(stage)
    stages = list(stage.plan.stages.exclude(pk=stage.pk))
    stages.insert(number - 1, stage)
    _renumber(stages)


@transaction.atomic
def remove_stage(stage: PlannedRound) -> None:
    stage = _latest(stage)
    others = list(stage.plan.stages.exclude(pk=stage.pk))
    if not others:
        raise Refusal("A plan needs at least one round.")
    stage.delete()
    close_gap(stage.plan, stage.number)
    _renumber(others)


@transaction.atomic
def replace_withdrawn_passages(plan: Plan) -> None:
    locked(Plan, plan.pk)
    for stage in plan.stages.all():
        ready_to_play(stage)


@transaction.atomic
def ready_to_play(stage: PlannedRound) -> PlannedRound:
    """Its passage may have been hidden, deleted or moved to another pool since it was drawn."""
    return _settle(_latest(stage))


def draw_passage(stage: PlannedRound) -> Passage:
    if passage := fresh_passage(stage):
        request_model_play(passage)
        for teacher_id in stage.plan.teacher_ids:
            note_seen(teacher_id, [passage.pk])
        return passage
    corpus, number = stage.corpus, stage.number
    if corpus is None and (stage.shelf or stage.language != ENGLISH.code):
        raise Refusal(
            "This site has no other passage that suits round {number}. Try another shelf or language.",
            number=number,
        )
    if corpus is None:
        raise Refusal("This site has no other passage that suits round {number}.", number=number)
    if corpus.is_deleted:
        raise Refusal(
            "“{corpus}” has been deleted, so there is no other passage that suits round {number}.",
            corpus=corpus.shown_title,
            number=number,
        )
    raise Refusal(
        "“{corpus}” has no other passage that suits round {number}.", corpus=corpus.shown_title, number=number
    )


def _settle(stage: PlannedRound, needs_another: bool = False) -> PlannedRound:
    """Every stage is saved here, so none has a setting that its format forbids, or an unfit passage."""
    for name, value in FORMATS[stage.format].fixed.items():
        setattr(stage, name, value)
    if needs_another or not has_fit_passage(stage):
        stage.passage = draw_passage(stage)
    stage.save()
    return stage


def _latest(stage: PlannedRound) -> PlannedRound:
    """One edit at a time, so that two tabs draw different passages and numbers stay in order."""
    locked(Plan, stage.plan_id)
    if latest := PlannedRound.objects.filter(pk=stage.pk).first():
        return latest
    raise Refusal(REMOVED)


def _renumber(stages: Sequence[PlannedRound]) -> None:
    for number, stage in enumerate(stages, start=1):
        stage.number = number
    PlannedRound.objects.bulk_update(stages, ["number"])
