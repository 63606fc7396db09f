"""The question that ends a lesson, and pupils' answers to it."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.models.plans import Plan
from games.models.rooms import Room, Seat


class Question(models.Model):
    LETTERS = "ABCD"
    LONGEST_TEXT, LONGEST_CHOICE = 160, 80

    text = models.CharField(max_length=LONGEST_TEXT)
    choices = ArrayField(models.CharField(max_length=LONGEST_CHOICE))
    right = models.PositiveSmallIntegerField(help_text="Which choice, from 0.")
    why = models.CharField(max_length=LONGEST_TEXT, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @property
    def wording(self) -> dict[str, Any]:
        return {"text": self.text, "choices": self.choices, "right": self.right, "why": self.why}

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return list(zip(self.LETTERS, self.choices, strict=False))

    @property
    def right_letter(self) -> str:
        return self.LETTERS[self.right]


class PlannedQuestion(Question):
    plan = models.OneToOneField(Plan, models.CASCADE, related_name="+")


class AskedQuestion(Question):
    """A copy, so that editing the plan changes no lesson's record."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    is_revealed = models.BooleanField(default=False, help_text="After which no answer is taken.")


class ExitAnswer(models.Model):
    question = models.ForeignKey(AskedQuestion, models.CASCADE, related_name="answers")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    choice = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Answer {self.pk}"
