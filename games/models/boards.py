"""The rows of the leaderboards."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models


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
