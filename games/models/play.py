"""Attempts, their guesses, and what a player has seen."""

import secrets
import uuid
from typing import Self

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from corpora.models import Passage
from games.models.arena import Run
from games.models.boards import Par
from games.models.rooms import Seat
from games.models.rounds import Round
from games.models.sentences import Sentence
from games.rules.moves import Kind


class Daily(models.Model):
    """One day's passage for everyone. A day on which nobody plays uses neither a number nor a passage."""

    number = models.PositiveIntegerField(primary_key=True)
    day = models.DateField(unique=True)
    passage = models.OneToOneField(Passage, models.PROTECT, related_name="daily")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return _("Daily #{number}").format(number=self.number)

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.number])


def new_challenge_code() -> str:
    return secrets.token_hex(8)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        """Those that go into a room's debrief and data."""
        return self.filter(seat__isnull=False, left_out=False, position__gt=0)

    def counted_ids(self) -> tuple[uuid.UUID, ...]:
        return tuple(self.counted().order_by("pk").values_list("pk", flat=True))

    def placed(self) -> Self:
        """Those that have a place in a room's finished round."""
        return self.unscripted().filter(
            seat__isnull=False, left_out=False, round__closed_at__isnull=False, guess_count__gt=0
        )

    def contested(self) -> Self:
        return self.filter(models.Q(ranked=True) | models.Q(daily__isnull=False))

    def unscripted(self) -> Self:
        """Those that play their round's passage."""
        return self.filter(script__isnull=True)


class Attempt(models.Model):
    """One seat's or solo player's go at a round. Its guesses are the truth; the totals follow from them."""

    class Rung(models.TextChoices):
        """Its part in the ladder, if it has one."""

        TRIED = "tried"  # Its opponent was one that the player had yet to beat.
        WON = "won"
        EARLIER = "earlier"  # Finished before there was a ladder, so it counts against every machine.

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="attempts")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, blank=True, related_name="attempts")
    sentence = models.ForeignKey(Sentence, models.PROTECT, null=True, blank=True, related_name="attempts")
    challenge_code = models.CharField(max_length=16, default=new_challenge_code, unique=True)
    challenger = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_column="ghost_id",
        help_text="The challenger's attempt, which is the opponent during play.",
    )
    program = models.ForeignKey(
        Run,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="An arena entry's final run, which is the opponent during play.",
    )
    ghosts = ArrayField(
        models.UUIDField(),
        default=list,
        db_default=[],
        blank=True,
        help_text="Attempts chosen to run beside it.",
    )
    rung = models.CharField(max_length=8, choices=Rung, blank=True, default="", db_default="")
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
    left_out = models.BooleanField(
        default=False, db_default=False, help_text="Its seat was out of the room when the round ended."
    )
    text_withheld = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Cut short by a homework deadline, with its result unseen, so more time can reopen it.",
    )
    brought_unseen = models.BooleanField(
        default=False, db_default=False, help_text="Brought along from a guest, to whom its passage was new."
    )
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
    par = ArrayField(
        models.FloatField(), default=list, blank=True, help_text="As it stood then: fair play's yardstick."
    )
    game_par = models.ForeignKey(Par, models.SET_NULL, null=True, blank=True, related_name="attempts")
    sets_par = models.BooleanField(default=False)
    charged_symbols = models.PositiveSmallIntegerField(default=0, help_text="Paid for without being played.")
    suspicion = models.FloatField(
        default=0, help_text="The player's running total in this mode, after this round."
    )
    rating_before = models.SmallIntegerField(null=True, blank=True, help_text="Its player's, as it is shown.")
    rating_after = models.SmallIntegerField(null=True, blank=True)
    model_tallies = models.JSONField(
        default=dict, blank=True, help_text="Each language model's histogram and moments here, by its key."
    )

    objects = AttemptQuerySet.as_manager()

    class Meta:
        verbose_name = "held round"  # The admin lists no others.
        constraints = (
            models.UniqueConstraint(fields=["round", "seat"], name="one_attempt_a_seat"),
            models.UniqueConstraint(fields=["player", "daily"], name="one_attempt_a_daily"),
        )
        indexes = (
            models.Index(fields=["daily", "score"], name="daily_order"),
            models.Index(fields=["round"], condition=models.Q(closed_at=None), name="open_attempts"),
            models.Index(
                fields=["game_par", "-closed_at"],
                condition=models.Q(game_par__isnull=False),
                name="latest_at_a_game",
            ),
            models.Index(fields=["player"], condition=models.Q(held=True), name="held_attempts"),
            models.Index(fields=["player", "started_at"], name="attempts_in_order"),
        )

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def ghost(self) -> "Attempt | None":
        return self.challenger

    @property
    def is_contested(self) -> bool:
        """Whether it is played for a public board."""
        return self.ranked or self.daily_id is not None

    @property
    def is_skipped(self) -> bool:
        return self.seat_id is None and self.charged_symbols > 0

    @property
    def saved_bits(self) -> float | None:
        """Against par as it stands now."""
        return self.game_par.bits - sum(self.costs) if self.game_par else None

    @property
    def is_practice(self) -> bool:
        return not (self.ranked or self.seat_id or self.daily_id or self.challenger_id or self.sentence_id)

    @property
    def occasion(self) -> str:
        if self.daily_id:
            return _("daily #{number}").format(number=self.daily_id)
        if self.sentence_id:
            return _("sentence")
        if room := self.round.room if self.seat_id else None:
            return _("homework") if room.is_self_paced else _("room {code}").format(code=room)
        return _("ranked") if self.ranked else _("challenge") if self.challenger_id else _("unranked")


class Answer(models.Model):
    """That a player took a challenge, and which of their attempts stands beside it."""

    challenge = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="challenges_taken")
    is_put_off = models.BooleanField(
        default=False, help_text="The attempt is another game on the passage, which must be finished first."
    )
    taken_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["challenge", "attempt"], name="one_answer_an_attempt"),
        )

    def __str__(self) -> str:
        return f"Answer {self.pk}"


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
