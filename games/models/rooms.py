"""Rooms and their seats."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Pupil
from games.accounts.names import MAX_NAME_LENGTH
from games.models.plans import Plan

# Any process with a page on the room looks far more often, so after this the server must be down.
LONGEST_UNWATCHED = timedelta(seconds=5)


def new_screen_key() -> str:
    return secrets.token_hex(12)


class RoomQuerySet(models.QuerySet["Room"]):
    def self_paced(self) -> Self:
        return self.filter(kind__in=Room.SELF_PACED)

    def with_console(self) -> Self:
        return self.filter(kind__in=Room.WITH_CONSOLE)

    def reported(self) -> Self:
        return self.filter(kind__in=Room.REPORTED)

    def being_taught(self) -> Self:
        return self.filter(kind__in=Room.TAUGHT, ended_at=None)


class Room(models.Model):
    class Kind(models.TextChoices):
        FRIENDS = "friends"
        LESSON = "lesson"
        REHEARSAL = "rehearsal"
        HOMEWORK = "homework"
        FINAL = "final"

    # What each kind does. Ask these, and name a kind only to make a room.
    AMONG_FRIENDS = (Kind.FRIENDS,)  # The host plays too, and players choose their names.
    WITH_CONSOLE = (Kind.LESSON, Kind.REHEARSAL, Kind.FINAL)  # And a projector.
    TAUGHT = (Kind.LESSON,)  # Pupils come in together, and join the plan's class.
    FINALS = (Kind.FINAL,)  # Only a league's pupils come in, each for their own team, and join no class.
    SIMULATED = (Kind.REHEARSAL,)  # Its pupils are, and it is thrown away.
    SELF_PACED = (Kind.HOMEWORK,)  # Each plays alone until a deadline, with no live page.
    REPORTED = (Kind.LESSON, Kind.HOMEWORK)  # It counts as the class's work.

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FRIENDS)
    plan = models.ForeignKey(
        Plan, models.CASCADE, null=True, blank=True, related_name="rooms", db_column="competition_id"
    )
    former_codes = ArrayField(
        models.CharField(max_length=6),
        default=list,
        blank=True,
        help_text="These still work for those seated.",
    )
    screen_key = models.CharField(max_length=24, default=new_screen_key, unique=True)
    page_language = models.CharField(
        max_length=8,
        blank=True,
        default="",
        db_default="",
        help_text="That of its console, projector and pupils' pages. Blank leaves it to each browser.",
    )
    locked = models.BooleanField(default=False)
    ranks_hidden = models.BooleanField(default=False)
    shows_podium = models.BooleanField(default=False, help_text="On the projector, in place of the debrief.")
    scene = models.CharField(
        max_length=16,
        blank=True,
        db_default="",
        default="",
        help_text="The key of the one being shown, if any.",
    )
    debrief_step = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="Counted from 0.")
    paused_at = models.DateTimeField(null=True, blank=True)
    watched_at = models.DateTimeField(
        null=True, editable=False, help_text="When a server last kept its clock going. Never, in homework."
    )
    stopped_for = models.DurationField(
        default=timedelta(0), db_default=timedelta(0), editable=False, help_text="How slow its clock is."
    )
    seen = models.JSONField(
        default=dict, db_default={}, editable=False, help_text="By seat, the room's time when last showing."
    )
    ended_at = models.DateTimeField(null=True, blank=True)
    code = models.CharField(max_length=6, unique=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_rooms"
    )
    version = models.PositiveIntegerField(
        default=1, help_text="Rises whenever the seats or the round change."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RoomQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def is_among_friends(self) -> bool:
        return self.kind in self.AMONG_FRIENDS

    @property
    def is_taught(self) -> bool:
        return self.kind in self.TAUGHT

    @property
    def is_final(self) -> bool:
        return self.kind in self.FINALS

    @property
    def is_simulated(self) -> bool:
        return self.kind in self.SIMULATED

    @property
    def is_self_paced(self) -> bool:
        return self.kind in self.SELF_PACED

    @property
    def time(self) -> datetime:
        return self.time_at(timezone.now())

    def time_at(self, now: datetime) -> datetime:
        """By the room's own clock, which stands still during a pause and while no server is watching."""
        is_unwatched = self.watched_at and now - self.watched_at > LONGEST_UNWATCHED
        return (self.paused_at or (self.watched_at if is_unwatched else None) or now) - self.stopped_for

    def seen_within(self, span: timedelta) -> set[int]:
        """The ids of those seats."""
        since = (self.time - span).timestamp()
        return {int(seat_id) for seat_id, moment in self.seen.items() if moment >= since}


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
    removed = models.BooleanField(default=False, help_text="By the host. Hidden in standings and reports.")
    former_players = ArrayField(
        models.BigIntegerField(),
        default=list,
        db_default=[],
        editable=False,
        help_text="The ids of those whom a seat code took it from, earliest first.",
    )
    move_code = models.CharField(max_length=8, null=True, blank=True, unique=True)
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    extra_seconds = models.PositiveIntegerField(default=0)
    wants_rematch_of = models.PositiveIntegerField(
        null=True, editable=False, help_text="The number of the last round after which it asked for another."
    )

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["room", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(fields=["room", "name_key"], name="distinct_names_in_a_room"),
        )

    def __str__(self) -> str:
        return f"Seat {self.pk}"

    def waits_for(self, player_id: int) -> bool:
        """Whether it is the player's own, and was left empty when they lent their device."""
        return self.player_id in (None, player_id) and self.former_players[:1] == [player_id]


# `Room.time_at(now())`, for the statements that store guesses and votes.
ROOM_TIME_SQL = f"""(coalesce(
    room.paused_at,
    CASE WHEN room.watched_at < now() - interval '{LONGEST_UNWATCHED.seconds} s' THEN room.watched_at END,
    now()
) - room.stopped_for)"""
