import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from corpora.models import Passage
from guessgame.core.rules.moves import Kind
from guessgame.core.text.names import MAX_NAME_LENGTH

ROUND_LENGTHS = (30, 60, 100)
DEFAULT_ROUND_LENGTH = 60


class Room(models.Model):
    code = models.CharField(max_length=6, unique=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_rooms"
    )
    version = models.PositiveIntegerField(
        default=1, help_text="Rises whenever the seats or the round change."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])


class Seat(models.Model):
    """A place in a room. Attempts belong to the seat, so it can pass to another device, or to nobody."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField()
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    extra_seconds = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["room", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(fields=["room", "name_key"], name="distinct_names_in_a_room"),
        )

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Round(models.Model):
    """What is played, alone or in a room."""

    passage = models.ForeignKey(Passage, models.PROTECT, related_name="rounds")
    start = models.PositiveSmallIntegerField(default=0, help_text="The first position of the passage played.")
    length = models.PositiveSmallIntegerField(help_text="How many positions are played.")
    lead_in_length = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty shows it all.")
    mode = models.CharField(max_length=16)
    guess_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField()
    opponent = models.CharField(max_length=32, help_text="The machine shown during play.")
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="rounds")
    number = models.PositiveIntegerField(default=1, help_text="Its place among the room's rounds.")
    started_at = models.DateTimeField(auto_now_add=True)
    deadline = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When the room's round ended.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["room", "number"], name="rounds_numbered_in_a_room"),)

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Attempt(models.Model):
    """One seat's or solo player's go at a round. Its guesses are the truth; the totals follow from them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="attempts")
    first_sight = models.BooleanField()
    ranked = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    day = models.DateField(help_text="The day it began, in the site's time zone.")
    started_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    # Over the positions played so far. Stored with each guess, so that standings replay nothing.
    guess_count = models.PositiveIntegerField(default=0)
    position = models.PositiveSmallIntegerField(default=0)
    symbols = models.PositiveSmallIntegerField(default=0)
    cost_bits = models.FloatField(default=0)
    lead_bits = models.FloatField(default=0, help_text="Saved against the opponent.")

    # Set on closing. Costs and score include what was charged for positions not reached.
    costs = ArrayField(models.FloatField(), default=list, blank=True)
    score = models.FloatField(null=True, blank=True)
    histogram = ArrayField(models.PositiveSmallIntegerField(), default=list, blank=True)
    moments = ArrayField(models.FloatField(), default=list, blank=True)
    par = ArrayField(models.FloatField(), default=list, blank=True)
    saved_bits = models.FloatField(default=0, help_text="Saved against par.")
    sets_par = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "seat"], name="one_attempt_a_seat"),)

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])


class Guess(models.Model):
    pk = models.CompositePrimaryKey("attempt", "seq")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="guesses", db_index=False)
    seq = models.PositiveIntegerField()
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=[(kind.value, kind.value) for kind in Kind])
    value = models.TextField(blank=True)
    confidence_percent = models.PositiveSmallIntegerField(null=True, blank=True)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Guess {self.seq} of {self.attempt_id}"


class Exposure(models.Model):
    """That a player has seen a passage, by any route."""

    pk = models.CompositePrimaryKey("player", "passage")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="exposures", db_index=False
    )
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="exposures")

    def __str__(self) -> str:
        return f"Player {self.player_id} saw passage {self.passage_id}"


class Rating(models.Model):
    """A player's ranked attempts in one mode and language, summed, so that a board reads a row a player."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    mode = models.CharField(max_length=16)
    language = models.CharField(max_length=8)
    rating = models.FloatField()
    rounds = models.PositiveIntegerField()
    symbols = models.PositiveIntegerField()
    histogram = ArrayField(models.PositiveIntegerField())
    moments = ArrayField(models.FloatField())

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "mode", "language"], name="one_rating_a_board"),
        )
        indexes = (models.Index(fields=["mode", "language", "-rating"], name="board_order"),)

    def __str__(self) -> str:
        return f"Rating {self.pk}"
