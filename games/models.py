import secrets
import uuid
from typing import Self

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from corpora.models import Corpus, Passage
from guessgame.accounts.models import Pupil, SchoolClass
from guessgame.core.rules.moves import Kind
from guessgame.core.text.names import MAX_NAME_LENGTH

ROUND_LENGTHS = (30, 60, 100)
DEFAULT_ROUND_LENGTH = 60


class Format(models.TextChoices):
    RACE = "race", "Race"
    TEAMS = "teams", "Teams"
    VOTE = "vote", "The room against the machine"
    CURVE = "curve", "Shannon’s curve"
    CODEC = "codec", "Be the codec"
    RESTORE = "restore", "Be the codec: restore"


class Competition(models.Model):
    """A teacher's plan of rounds. Each time it is run, rehearsed or set as homework, it gets a room."""

    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="competitions")
    school_class = models.ForeignKey(
        SchoolClass, models.CASCADE, null=True, blank=True, related_name="competitions"
    )
    title = models.CharField(max_length=80)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class Stage(models.Model):
    """One planned round."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=8, choices=Format, default=Format.RACE)
    mode = models.CharField(max_length=16)
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="+")
    difficulty = models.PositiveSmallIntegerField(choices=Passage.Difficulty, default=Passage.Difficulty.EASY)
    length = models.PositiveSmallIntegerField(default=DEFAULT_ROUND_LENGTH, help_text="In symbols.")
    guess_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    time_limit = models.DurationField(null=True, blank=True)
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("number",)

    def __str__(self) -> str:
        return f"Round {self.number}"


def new_screen_key() -> str:
    return secrets.token_hex(12)


class Room(models.Model):
    class Kind(models.TextChoices):
        FRIENDS = "friends"
        LESSON = "lesson"
        REHEARSAL = "rehearsal"
        HOMEWORK = "homework"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FRIENDS)
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, blank=True, related_name="rooms")
    former_codes = ArrayField(
        models.CharField(max_length=6),
        default=list,
        blank=True,
        help_text="These still work for those seated.",
    )
    screen_key = models.CharField(max_length=24, default=new_screen_key, unique=True)
    locked = models.BooleanField(default=False)
    ranks_hidden = models.BooleanField(default=False)
    shows_podium = models.BooleanField(default=False, help_text="On the projector, in place of the debrief.")
    paused_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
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
    pupil = models.ForeignKey(
        Pupil,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="seats",
        help_text="Whose results these are.",
    )
    is_crowd = models.BooleanField(default=False, help_text="The whole room, voting as one.")
    is_simulated = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="By the host. Left out of standings and reports.")
    move_code = models.CharField(max_length=8, null=True, blank=True, unique=True)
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
    format = models.CharField(max_length=8, choices=Format, default=Format.RACE)
    stage = models.ForeignKey(Stage, models.SET_NULL, null=True, blank=True, related_name="rounds")
    length = models.PositiveSmallIntegerField(help_text="How many positions are played.")
    mode = models.CharField(max_length=16)
    guess_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField()
    opponent = models.CharField(max_length=32, help_text="The machine shown during play.")
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="rounds")
    number = models.PositiveIntegerField(default=1, help_text="Its place among the room's rounds.")
    started_at = models.DateTimeField(auto_now_add=True)
    deadline = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When the room's round ended.")
    messages = models.JSONField(
        default=list, db_default=[], blank=True, help_text="In Be the codec, each half's `Message`."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["room", "number"], name="rounds_numbered_in_a_room"),)

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Daily(models.Model):
    """One day's passage for everyone. A day on which nobody plays uses neither a number nor a passage."""

    number = models.PositiveIntegerField(primary_key=True)
    day = models.DateField(unique=True)
    passage = models.OneToOneField(Passage, models.PROTECT, related_name="daily")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"Daily #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.number])


def new_challenge_code() -> str:
    return secrets.token_hex(8)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        """Those that go into a room's debrief and data."""
        return self.filter(seat__removed=False, position__gt=0)

    def counted_ids(self) -> tuple[uuid.UUID, ...]:
        return tuple(self.counted().order_by("pk").values_list("pk", flat=True))

    def placed(self) -> Self:
        """Those that have a place in a room's finished round."""
        return self.unscripted().filter(
            seat__removed=False, round__closed_at__isnull=False, guess_count__gt=0
        )

    def unscripted(self) -> Self:
        """Those that play their round's passage."""
        return self.filter(script__isnull=True)


class Attempt(models.Model):
    """One seat's or solo player's go at a round. Its guesses are the truth; the totals follow from them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="attempts")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, blank=True, related_name="attempts")
    challenge_code = models.CharField(max_length=16, default=new_challenge_code, unique=True)
    ghost = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="answers",
        help_text="The challenger's attempt.",
    )
    script = models.JSONField(
        null=True, blank=True, help_text="A `Script`, which is played in place of the round's passage."
    )
    half = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In Be the codec, 0 or 1.")
    first_sight = models.BooleanField()
    ranked = models.BooleanField(default=False)
    chose_corpus = models.BooleanField(
        db_default=False, default=False, help_text="Begun from a corpus's page."
    )
    held = models.BooleanField(default=False)
    recognised_on = models.DateField(null=True, blank=True, help_text="When the player said they knew it.")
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
    charged_symbols = models.PositiveSmallIntegerField(default=0, help_text="Paid for without being played.")
    suspicion = models.FloatField(
        default=0, help_text="The player's running total in this mode, after this round."
    )
    gpt2_histogram = ArrayField(models.PositiveSmallIntegerField(), default=list, blank=True)
    gpt2_moments = ArrayField(models.FloatField(), default=list, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["round", "seat"], name="one_attempt_a_seat"),
            models.UniqueConstraint(fields=["player", "daily"], name="one_attempt_a_daily"),
        )
        indexes = (
            models.Index(fields=["daily", "score"], name="daily_order"),
            models.Index(fields=["player"], condition=models.Q(held=True), name="held_attempts"),
        )

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def is_practice(self) -> bool:
        return not (self.ranked or self.seat_id or self.daily_id or self.ghost_id)

    @property
    def occasion(self) -> str:
        if self.daily_id:
            return f"daily #{self.daily_id}"
        if room := self.round.room if self.seat_id else None:
            return "homework" if room.kind == Room.Kind.HOMEWORK else f"room {room}"
        return "ranked" if self.ranked else "challenge" if self.ghost_id else "unranked"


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


class Vote(models.Model):
    """One seat's symbol in a round of the room against the machine."""

    pk = models.CompositePrimaryKey("round", "position", "seat")
    round = models.ForeignKey(Round, models.CASCADE, related_name="votes", db_index=False)
    position = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="votes")
    value = models.TextField()
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vote at {self.position} in round {self.round_id}"


class Exposure(models.Model):
    """That a player has seen a passage, by any route."""

    pk = models.CompositePrimaryKey("player", "passage")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="exposures", db_index=False
    )
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="exposures")

    def __str__(self) -> str:
        return f"Player {self.player_id} saw passage {self.passage_id}"


class _Totals(models.Model):
    mode = models.CharField(max_length=16)
    language = models.CharField(max_length=8)
    rating = models.FloatField(default=0)
    symbols = models.PositiveIntegerField(default=0)
    histogram = ArrayField(models.PositiveIntegerField(), default=list)
    moments = ArrayField(models.FloatField(), default=list)

    class Meta:
        abstract = True


class Rating(_Totals):
    """A player's ranked attempts in one mode, language and period, summed: one row of a board."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    period = models.CharField(max_length=10, help_text="all, a week as 2026-W07, or a day as 2026-02-14.")
    rounds = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["player", "mode", "language", "period"], name="one_rating_a_board"
            ),
        )
        indexes = (models.Index(fields=["mode", "language", "period", "-rating", "id"], name="board_order"),)

    def __str__(self) -> str:
        return f"Rating {self.pk}"


class MachineRating(_Totals):
    """A machine rated as if it had played every ranked round here. Its estimate counts each passage once."""

    machine = models.CharField(max_length=32)
    saved_bits = models.FloatField(default=0)
    rated_symbols = models.BigIntegerField(default=0)
    passage_ids = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["mode", "language", "machine"], name="one_rating_a_machine"),
        )

    def __str__(self) -> str:
        return f"Rating of {self.machine}"
