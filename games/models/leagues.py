"""Leagues, their entrants, and the weeks that have ended."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Pupil, SchoolClass
from games.accounts.names import MAX_NAME_LENGTH
from games.accounts.tokens import new_class_code
from games.models.play import Attempt
from games.models.rooms import Room, new_screen_key


class League(models.Model):
    """A season of weeks, each from Monday to Sunday in the site's time zone, and numbered from 1."""

    class Kind(models.TextChoices):
        CLASSES = "classes"
        HOUSES = "houses"
        FRIENDS = "friends"

    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=8, choices=Kind)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="leagues")
    code = models.CharField(max_length=10, default=new_class_code, unique=True, help_text="To enter by.")
    screen_key = models.CharField(max_length=24, default=new_screen_key, unique=True)
    opened_at = models.DateTimeField(help_text="No round begun before this counts.")
    starts_on = models.DateField(help_text="A Monday.")
    weeks = models.PositiveSmallIntegerField()
    weeks_closed = models.PositiveSmallIntegerField(default=0)
    final = models.OneToOneField(Room, models.SET_NULL, null=True, blank=True, related_name="league")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def is_among_friends(self) -> bool:
        return self.kind == self.Kind.FRIENDS

    @property
    def is_of_houses(self) -> bool:
        return self.kind == self.Kind.HOUSES

    @property
    def weeks_ended(self) -> int:
        """By the clock, which `weeks_closed` follows."""
        return min(max((timezone.localdate() - self.starts_on).days // 7, 0), self.weeks)

    @property
    def has_begun(self) -> bool:
        return timezone.localdate() >= self.starts_on

    @property
    def is_finished(self) -> bool:
        return self.weeks_ended == self.weeks

    @property
    def running_week(self) -> int | None:
        return self.weeks_ended + 1 if self.has_begun and not self.is_finished else None

    @property
    def ends_on(self) -> date:
        return self.last_day(self.weeks)

    def first_day(self, week: int) -> date:
        return self.starts_on + timedelta(weeks=week - 1)

    def last_day(self, week: int) -> date:
        return self.first_day(week) + timedelta(days=6)

    def start_of(self, week: int) -> datetime:
        """Local midnight, so a week in which the clocks change is an hour longer or shorter."""
        return timezone.make_aware(datetime.combine(self.first_day(week), time.min))


class Entrant(models.Model):
    """A class, a house or a person. It outlives its class or player, for the weeks that have ended."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=80, blank=True, help_text="As it was when a week last closed.")
    school_class = models.ForeignKey(
        SchoolClass, models.SET_NULL, null=True, related_name="entries", help_text="Also a house's class."
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries")
    housed = models.ManyToManyField(Pupil, related_name="houses", blank=True)
    left_at = models.DateTimeField(null=True, blank=True)
    was_removed = models.BooleanField(default=False, help_text="By the owner, so the code will not do.")

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class EntrantWeek(models.Model):
    """How an entrant's week ended. It is never worked out again."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="results", db_index=False)
    week = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    place = models.PositiveSmallIntegerField(null=True, help_text="Empty if it scored nothing.")
    members = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField(help_text="How many members had a round that counted.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["entrant", "week"], name="one_result_a_week"),)

    def __str__(self) -> str:
        return f"Week {self.week} of entrant {self.entrant_id}"


class MemberWeek(models.Model):
    """How the week ended for a member who played in it."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="member_results")
    week = models.PositiveSmallIntegerField()
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    nickname = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty once deleted.")
    points = models.IntegerField()
    rounds = ArrayField(models.IntegerField(), help_text="The points of each. A held one has 0.")

    def __str__(self) -> str:
        return f"Member's week {self.pk}"


class LeagueRound(models.Model):
    """An exception made for one round in one league."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+", db_index=False)
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    is_cleared = models.BooleanField(default=False, help_text="Held, but the pupil's teacher trusts it.")
    is_carried = models.BooleanField(default=False, help_text="It was ranked until its guest signed in.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["league", "attempt"], name="one_exception_a_round"),)

    def __str__(self) -> str:
        return f"League round {self.pk}"


def rename_in_leagues(player_ids: Collection[int], name: str) -> None:
    """An ended week gives up a name that is deleted, or that the operator replaces."""
    Entrant.objects.filter(player__in=player_ids).update(name=name)
    MemberWeek.objects.filter(player__in=player_ids).update(nickname=name)
