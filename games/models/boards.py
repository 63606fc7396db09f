"""The rows of the leaderboards, and the pars that they are rated against."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from corpora.models import Passage


class Par(models.Model):
    """What one game costs, by everyone's solo play of it so far."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="pars", db_index=False)
    mode = models.CharField(max_length=16)
    length = models.PositiveSmallIntegerField()
    guess_cap = models.PositiveSmallIntegerField(help_text="0 for none.")
    rules_version = models.PositiveSmallIntegerField()

    symbols = models.PositiveSmallIntegerField()
    costs = ArrayField(models.FloatField(), help_text="At each position.")
    bits = models.FloatField(help_text="The sum of the costs.")
    players = models.PositiveIntegerField(default=0, help_text="How many have set it.")
    ranked_rounds = models.PositiveIntegerField(default=0)
    machine_bits = models.JSONField(default=dict, help_text="What each machine paid, by key.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["passage", "mode", "length", "guess_cap", "rules_version"], name="one_par_a_game"
            ),
        )

    def __str__(self) -> str:
        return f"Par {self.pk}"


class ParChange(models.Model):
    """A note that a par has moved, kept until the ratings have followed it."""

    par = models.ForeignKey(Par, models.CASCADE, related_name="+")
    needs_recount = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Change to par {self.par_id}"


class _Totals(models.Model):
    mode = models.CharField(max_length=16)
    language = models.CharField(max_length=8)
    rating = models.FloatField(default=0)
    rated_symbols = models.BigIntegerField(default=0)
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
    # With these, following par reads no attempt.
    par_ids = ArrayField(models.BigIntegerField(), default=list)
    paid_bits = models.FloatField(default=0)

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
    passage_ids = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["mode", "language", "machine"], name="one_rating_a_machine"),
        )

    def __str__(self) -> str:
        return f"Rating of {self.machine}"
