"""A teacher's plans."""

from django.conf import settings
from django.db import models

from corpora.models import Corpus, Passage
from corpora.shelves import shelf_choices
from corpora.text.languages import ENGLISH
from games.accounts.models import SchoolClass

ROUND_LENGTHS = (30, 60, 100)
DEFAULT_ROUND_LENGTH = 60


class Plan(models.Model):
    """A teacher's plan of rounds. Each time it is run, rehearsed or set as homework, it gets a room."""

    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, blank=True, related_name="plans")
    title = models.CharField(max_length=80)
    ready = models.CharField(
        max_length=16, blank=True, default="", db_default="", help_text="The ready plan that it began as."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "games_competition"

    def __str__(self) -> str:
        return self.title

    @property
    def teacher_ids(self) -> list[int]:
        """Whoever may open it. A class's plan is all its teachers'."""
        return self.school_class.teacher_ids if self.school_class else [self.teacher_id]


class PlannedRound(models.Model):
    """One round of a plan. The protocol, and fields that point at one, call it a stage."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="stages", db_column="competition_id")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=16, default="race")
    mode = models.CharField(max_length=16)
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="+")
    shelf = models.CharField(max_length=16, choices=shelf_choices, blank=True, help_text="With no corpus.")
    language = models.CharField(max_length=8, default=ENGLISH.code, help_text="With no corpus.")
    difficulty = models.PositiveSmallIntegerField(choices=Passage.Difficulty, default=Passage.Difficulty.EASY)
    length = models.PositiveSmallIntegerField(default=DEFAULT_ROUND_LENGTH, help_text="In symbols.")
    guess_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    time_limit = models.DurationField(null=True, blank=True)
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="+")

    class Meta:
        db_table = "games_stage"
        ordering = ("number",)

    def __str__(self) -> str:
        return f"Round {self.number}"


class PlannedScene(models.Model):
    """A scene's place in a plan. It keeps that place when rounds are reordered around it."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="scenes")
    key = models.CharField(max_length=16)
    after = models.PositiveSmallIntegerField(default=0, help_text="How many rounds come before it.")
    number = models.PositiveSmallIntegerField(default=1, help_text="Its place among the scenes there.")

    class Meta:
        ordering = ("after", "number")
        constraints = (models.UniqueConstraint(fields=["plan", "key"], name="a_scene_once_in_a_plan"),)

    def __str__(self) -> str:
        return self.key
