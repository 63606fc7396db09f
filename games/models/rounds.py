"""Rounds, and the votes cast in them."""

from datetime import timedelta

from django.db import models

from corpora.models import Passage
from games.models.plans import PlannedRound
from games.models.rooms import Room, Seat


class Round(models.Model):
    """What is played, alone or in a room."""

    passage = models.ForeignKey(Passage, models.PROTECT, related_name="rounds")
    shelf = models.CharField(max_length=16, blank=True, help_text="The one that was asked for, if any.")
    format = models.CharField(max_length=16, default="race")
    stage = models.ForeignKey(PlannedRound, models.SET_NULL, null=True, blank=True, related_name="rounds")
    length = models.PositiveSmallIntegerField(help_text="How many positions are played.")
    mode = models.CharField(max_length=16)
    guess_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField()
    opponent = models.CharField(max_length=32, help_text="The machine shown during play.")
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="rounds")
    number = models.PositiveIntegerField(default=1, help_text="Its place among the room's rounds.")
    started_at = models.DateTimeField(auto_now_add=True)
    time_limit = models.DurationField(null=True, blank=True, help_text="As it was set at the start.")
    added_minutes = models.PositiveSmallIntegerField(default=0, db_default=0)
    deadline = models.DateTimeField(null=True, blank=True, help_text="By its room's clock.")
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When the room's round ended.")
    messages = models.JSONField(
        default=list, db_default=[], blank=True, help_text="In Be the codec, each half's `Message`."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["room", "number"], name="rounds_numbered_in_a_room"),)

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Vote(models.Model):
    """One seat's symbol in a round of the room against the machine."""

    pk = models.CompositePrimaryKey("round", "position", "seat")
    round = models.ForeignKey(Round, models.CASCADE, related_name="votes", db_index=False)
    position = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="votes")
    value = models.TextField()
    made_at = models.DateTimeField()
    clock_slow_by = models.DurationField(
        default=timedelta(0), db_default=timedelta(0), help_text="The room's clock, at `made_at`."
    )

    def __str__(self) -> str:
        return f"Vote at {self.position} in round {self.round_id}"
