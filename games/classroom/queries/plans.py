"""A teacher's plans, and the passages that their rounds may use."""

from copy import copy
from dataclasses import dataclass

from django.db.models import Case, Count, Exists, Expression, F, Max, OuterRef, Q, QuerySet, When
from django.db.models.functions import Abs, Length
from django.utils import timezone
from django.utils.translation import gettext as _

from corpora.drawing import ONLY_WHEN_ASKED_FOR, best_first
from corpora.models import Corpus, Passage
from corpora.queries import corpora_for_teacher, open_passages, playable_passages, played_by_model
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.merit import BEST
from games.accounts.models import Player, Pupil, classes_taught_by
from games.classroom.ready_plans import READY_LESSONS, USUAL_QUESTION
from games.classroom.round_rules import can_choose_text, rules_of
from games.classroom.timetable import full_positions
from games.models import ArenaPassage, Exposure, Plan, PlannedQuestion, PlannedRound, Room, Round, Seat
from games.play.queries.passages import modes_of, positions_played, suited_to
from games.rooms.formats.format import Format
from games.rooms.formats.registry import FORMATS
from games.rules.mode import Mode
from games.rules.registry import MODES
from games.shared.wording import active_language, worded


@dataclass(frozen=True)
class Preview:
    """A planned round as its teacher sees it."""

    stage: PlannedRound
    passage: Passage | None  # None if it has been withdrawn since it was drawn.
    is_seen: bool  # By someone in the class, or who has joined one of the plan's lessons or homeworks.
    is_set: bool  # In one of the plan's homeworks that is not yet due.

    @property
    def positions(self) -> int:
        if self.passage is None:
            return full_positions(self.stage)
        return positions_played(self.passage, MODES[self.stage.mode], self.stage.length)

    @property
    def rules(self) -> str:
        return rules_of(self.stage, self.positions)

    @property
    def homework_rules(self) -> str:
        """Homework may draw another passage, and a chosen text may have short ones."""
        may_vary = self.stage.corpus is not None and fresh_passage(self.stage) is not None
        positions = full_positions(self.stage) if may_vary else self.positions
        return rules_of(self.stage, positions, as_homework=True, at_most=may_vary)

    @property
    def format(self) -> Format:
        return FORMATS[self.stage.format]

    @property
    def guessed(self) -> str:
        return guessed_text(self.passage, MODES[self.stage.mode], self.positions) if self.passage else ""


def own_plans(teacher_id: int) -> QuerySet[Plan]:
    """A league's final has a plan too, which is only run from the league."""
    return (
        Plan.objects.filter(Q(teacher=teacher_id) | Q(school_class__in=classes_taught_by(teacher_id)))
        .exclude(rooms__kind__in=Room.FINALS)
        .select_related("school_class")
    )


def listed_plans(teacher_id: int, class_id: int | None) -> QuerySet[Plan]:
    plans = own_plans(teacher_id)
    if class_id:
        plans = plans.filter(school_class=class_id)
    return plans.annotate(
        stage_count=Count("stages", distinct=True),
        taught_at=Max("rooms__rounds__started_at", filter=Q(rooms__kind__in=Room.TAUGHT)),
        is_live=Exists(Room.objects.being_taught().filter(plan=OuterRef("pk"))),
    ).order_by("-created_at")


def runs_of(plan: Plan) -> QuerySet[Room]:
    """Its lessons and homework, newest first. Rehearsals leave nothing to come back to."""
    players = Count("seats", filter=Q(seats__is_crowd=False, seats__removed=False), distinct=True)
    runs = plan.rooms.reported().annotate(players=players, deadline=Max("rounds__deadline"))
    return runs.order_by("-created_at")


def open_homework_of(plan: Plan) -> QuerySet[Room]:
    return runs_of(plan).filter(kind__in=Room.SELF_PACED, rounds__deadline__gt=timezone.now())


def previews_of(plan: Plan) -> list[Preview]:
    stages = list(plan.stages.select_related("passage__corpus", "corpus"))
    exposures = Exposure.objects.filter(
        passage__in=[stage.passage_id for stage in stages], player__in=_pupils(plan)
    )
    seen = set(exposures.values_list("passage", flat=True).distinct())
    set_rounds = Round.objects.filter(room__in=open_homework_of(plan).values("pk"))
    set_already = set(set_rounds.values_list("passage", flat=True))
    return [
        Preview(
            stage,
            stage.passage if has_fit_passage(stage) else None,
            is_seen=stage.passage_id in seen,
            is_set=stage.passage_id in set_already,
        )
        for stage in stages
    ]


def question_of(plan: Plan) -> PlannedQuestion:
    return PlannedQuestion.objects.filter(plan=plan).first() or PlannedQuestion(**USUAL_QUESTION.wording)


def ready_plans_for(corpus: Corpus) -> dict[str, str]:
    """The titles of those that would play this text, and that it has the passages and the machines for."""
    size, modes = open_passages(corpus).count(), {mode.key for mode in modes_of(corpus)}
    titles = {}
    for key, ready in READY_LESSONS.items():
        stages = ready.stages(corpus)
        on_text = list(filter(can_choose_text, stages))
        if 0 < len(on_text) <= size and all(stage.mode in modes for stage in on_text):
            kept = {stage.format for stage in stages}
            left_out = [FORMATS[each.format] for each in ready.stages() if each.format not in kept]
            titles[key] = worded(ready.title)
            for format_ in left_out:
                titles[key] = _("{plan}, without “{format}”").format(
                    plan=titles[key], format=worded(format_.name)
                )
    return titles


def guessed_text(passage: Passage, mode: Mode, positions: int) -> str:
    questions = mode.questions(passage.text, passage.word_bits)[:positions]
    return passage.text[: sum(question.symbols for question in questions)]


def has_fit_passage(stage: PlannedRound) -> bool:
    return stage.passage_id is not None and _fit_passages(stage).filter(pk=stage.passage_id).exists()


def usual_language(stage: PlannedRound) -> str:
    """For a new round: the page's, if that has a passage for it."""
    wished = copy(stage)
    wished.language = active_language()
    is_other = wished.language in LANGUAGES.keys() - {ENGLISH.code}
    return wished.language if is_other and _unused_passages(wished).exists() else ENGLISH.code


def fresh_passage(stage: PlannedRound) -> Passage | None:
    """One that this plan has neither planned nor played, as near the stage's difficulty as any."""
    plan = stage.plan
    # What the teacher has read comes late, or swapping would go round the few that a model has played.
    read = Exposure.objects.filter(player__in=plan.teacher_ids, passage=OuterRef("pk"))
    distance = Abs(F("difficulty") - stage.difficulty)
    unfitness: Expression = distance
    if not (stage.corpus or stage.shelf):
        # One of the best, an age younger, is better than a dull one of the very age.
        unfitness = Case(When(difficulty=stage.difficulty - 1, merit=BEST, then=0), default=distance)
    previous = plan.stages.filter(number__lt=stage.number).select_related("passage__corpus").last()
    best = best_first(previous.passage if previous else None)
    seen = Count("exposures", filter=Q(exposures__player__in=_pupils(plan)))
    # A whole class reads it, so an original goes before all but the best of the library.
    falls_short = Case(When(merit=BEST, then=0), default=1)
    # An arena hands its practice and training passages to the class.
    handed_out = ArenaPassage.objects.filter(arena__school_class=plan.school_class_id, passage=OuterRef("pk"))
    order = (
        Exists(handed_out),
        unfitness,
        "seen",
        Exists(read),
        falls_short,
        best,
        "-merit",
        distance,
        played_by_model().desc(),
        "?",
    )
    return _unused_passages(stage).alias(seen=seen).order_by(*order).first()


def _unused_passages(stage: PlannedRound) -> QuerySet[Passage]:
    planned = stage.plan.stages.exclude(passage=None).values_list("passage", flat=True)
    played = Round.objects.filter(room__plan=stage.plan).exclude(room__kind__in=Room.SIMULATED)
    unused = _fit_passages(stage).exclude(pk__in=[*planned, *played.values_list("passage", flat=True)])
    return unused if stage.corpus or stage.shelf else unused.exclude(ONLY_WHEN_ASKED_FOR)


def _fit_passages(stage: PlannedRound) -> QuerySet[Passage]:
    """A teacher's own text, or one too short to fill the round, is played only when chosen."""
    if stage.corpus:
        allowed = corpora_for_teacher(*stage.plan.teacher_ids)
        passages = open_passages(stage.corpus).filter(corpus__in=allowed)
    else:
        public = playable_passages(Passage.Pool.OPEN, stage.language)
        if stage.shelf:
            public = public.filter(corpus__shelf=stage.shelf)
        passages = public.alias(symbols=Length("text")).filter(symbols__gte=stage.length)
    return passages.filter(suited_to(MODES[stage.mode]))


def _pupils(plan: Plan) -> QuerySet[Player]:
    """The class, and whoever else has had a seat. Its teachers have read every passage."""
    enrolled = Pupil.objects.filter(school_class=plan.school_class_id).values("player")
    seats = Seat.objects.filter(room__plan=plan).exclude(room__kind__in=Room.SIMULATED)
    finalists = Pupil.objects.filter(school_class__entries__league__final__plan=plan).values("player")
    everyone = Player.objects.filter(pk__in=enrolled.union(finalists, seats.values("player")))
    return everyone.exclude(pk__in=plan.teacher_ids)
