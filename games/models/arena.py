"""Arenas, the programs that pupils enter in them, and what those programs forecast."""

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from corpora.models import Corpus, Passage
from games.accounts.models import Pupil, SchoolClass


class Arena(models.Model):
    """A class's coursework: write a predictor."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="arenas")
    title = models.CharField(max_length=80)
    language = models.CharField(max_length=8)
    shelf = models.CharField(max_length=16, blank=True)
    corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, blank=True, related_name="arenas")
    deadline = models.DateTimeField()
    shown_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="When a final passage was first played by hand. It fixes the deadline.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("arena", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.deadline <= timezone.now()


class ArenaPassage(models.Model):
    class Part(models.TextChoices):
        PRACTICE = "practice"
        FINAL = "final"
        TRAINING = "training"

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="passages")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="arena_places")
    part = models.CharField(max_length=8, choices=Part)
    number = models.PositiveSmallIntegerField(help_text="Its place in its part, from 0.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["arena", "part", "number"], name="passages_numbered_in_an_arena"),
        )

    def __str__(self) -> str:
        return f"Passage {self.number} of {self.part} in arena {self.arena_id}"


class Entry(models.Model):
    """A pupil's program. The server has its forecasts, and never its code."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="entries")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="entries")
    token_hash = models.CharField(max_length=64, unique=True, null=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=["arena", "pupil"], name="one_entry_a_pupil"),)

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Run(models.Model):
    """An entry's go at the practice passages, or its only go at the final ones."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="runs")
    is_final = models.BooleanField()
    program = models.CharField(max_length=64, blank=True, help_text="What its runner calls the program.")
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["entry"], condition=models.Q(is_final=True), name="one_final_run"
            ),
        )

    def __str__(self) -> str:
        return f"Run {self.pk}"


class RunPassage(models.Model):
    """A run's forecasts for one passage. Each is appended once, and the totals move in the same statement."""

    pk = models.CompositePrimaryKey("run", "number")
    run = models.ForeignKey(Run, models.CASCADE, related_name="passages", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="As in ArenaPassage.")
    symbols = models.PositiveSmallIntegerField(default=0, help_text="How many have been forecast.")
    bits = models.FloatField(default=0, help_text="Their total surprisal.")
    forecasts = models.BinaryField(default=b"", help_text="`SymbolForecasts`, a record a symbol.")

    def __str__(self) -> str:
        return f"Passage {self.number} of run {self.run_id}"


def delete_arenas(arenas: QuerySet[Arena]) -> None:
    """Their final passages go back to the open pool."""
    kept_back = Passage.objects.filter(arena_places__arena__in=arenas, pool=Passage.Pool.ARENA)
    kept_back.update(pool=Passage.Pool.OPEN)
    arenas.delete()


def move_entries(places: QuerySet[Pupil], heir: Pupil) -> None:
    """For places that are about to go. Of two entries in an arena, the one whose final began first stays."""
    began = models.Min("runs__started_at", filter=models.Q(runs__is_final=True))
    entries = Entry.objects.filter(models.Q(pupil__in=places) | models.Q(pupil=heir)).alias(began=began)
    kept = dict(entries.order_by(models.F("began").desc(nulls_first=True), "pk").values_list("arena", "pk"))
    Entry.objects.filter(pk__in=entries.values("pk")).exclude(pk__in=kept.values()).delete()
    Entry.objects.filter(pk__in=kept.values()).update(pupil=heir)
