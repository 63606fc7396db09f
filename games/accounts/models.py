from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from corpora.prepared import PreparedValues
from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.accounts.tokens import new_class_code

MAX_LABEL_LENGTH = 80
MAX_STUDENT_ID_LENGTH = 64


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def named(self, name: str) -> models.QuerySet["Player"]:
        """Whoever signs in by this name."""
        former = FormerName.objects.filter(name_key=name_key(name)).first()
        return self.filter(pk=former.player_id) if former else self.filter(name_key=name_key(name))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=name, **fields)
        player.set_password(password)
        if password:
            player.registered_at = timezone.now()
        player.save(using=self._db)
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who has played. A guest is a player without a password, known only by their cookie."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    is_staff = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=False)
    may_be_ghost = models.BooleanField(
        default=True, db_default=True, help_text="Whether others may race their finished rounds."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    registered_at = models.DateTimeField(null=True, blank=True, help_text="Empty for a guest.")
    recovery_code_hash = models.CharField(max_length=64, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.registered_at is None

    @property
    def may_teach(self) -> bool:
        return self.is_teacher or self.is_superuser

    @property
    def taught_classes(self) -> models.QuerySet["SchoolClass"]:
        return classes_taught_by(self.pk)

    @property
    def is_pupil(self) -> bool:
        return bool(_card_codes(self.pk))

    @property
    def has_card(self) -> bool:
        return self.is_guest and any(code is not None for code in _card_codes(self.pk))


class FormerName(models.Model):
    """A name that the operator took from a player. It still signs them in, and nobody can take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name_key = models.TextField(unique=True)

    def __str__(self) -> str:
        return f"Former name {self.pk}"


class Invitation(models.Model):
    """A link that gives a role to the first account that accepts it."""

    class Role(models.TextChoices):
        OPERATOR = "operator"
        TEACHER = "teacher"
        CO_TEACHER = "co-teacher"  # Only for someone who is a teacher already.

    role = models.CharField(max_length=16, choices=Role)
    school_class = models.ForeignKey(
        "SchoolClass",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="invitations",
        help_text="To share.",
    )
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.role.capitalize()}’s link"

    def is_open_to(self, account: Player | None) -> bool:
        """None is a newcomer."""
        if account and Pupil.with_removed.filter(player=account, school_class=self.school_class_id).exists():
            return False
        return self.role != self.Role.CO_TEACHER or bool(account and account.may_teach)


class SiteSettings(models.Model):
    """The operator's choices. There is at most one row, and without it the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    teachers_may_sign_up = models.BooleanField(  # Not translated.
        "teachers may sign themselves up",
        default=False,
        help_text="Anyone who can reach the site and is not a pupil can then make classes and import texts.",
    )
    privacy_contact = models.TextField(
        max_length=500, blank=True, help_text="Who answers for this site's data. The privacy page shows it."
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_row_of_site_settings"),)

    def __str__(self) -> str:
        return "Site settings"  # Not translated.


class SchoolClass(models.Model):
    teacher = models.ForeignKey(Player, models.CASCADE, related_name="classes")
    co_teachers = models.ManyToManyField(Player, related_name="shared_classes", blank=True)
    name = models.CharField(max_length=80)
    join_code = models.CharField(max_length=10, default=new_class_code, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)
    delete_on = models.DateField(null=True, blank=True, help_text="With everything in it.")
    page_language = models.CharField(
        max_length=8,
        blank=True,
        default="",
        db_default="",
        help_text="For pupils' devices on which none has been chosen. Blank leaves it to each browser.",
    )

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @cached_property
    def has_cards(self) -> bool:
        return self.pupils.filter(card_code__isnull=False).exists()

    @cached_property
    def teacher_ids(self) -> list[int]:
        """Its owner, then its co-teachers as they came."""
        shares = SchoolClass.co_teachers.through.objects.filter(schoolclass=self.pk).order_by("pk")
        return [self.teacher_id, *shares.values_list("player", flat=True)]


def classes_taught_by(player_id: int | None) -> models.QuerySet[SchoolClass]:
    """As their owner or a co-teacher."""
    shared = SchoolClass.co_teachers.through.objects.filter(player=player_id).values("schoolclass")
    return SchoolClass.objects.filter(models.Q(teacher=player_id) | models.Q(pk__in=shared))


class DeletionWarning(models.Model):
    """Since when a running server has warned of a class's date. Backups leave these out."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="+")
    began_on = models.DateField()
    checked_on = models.DateField()

    def __str__(self) -> str:
        return f"Warning {self.pk}"


class PresentPupils(models.Manager["Pupil"]):
    def get_queryset(self) -> models.QuerySet["Pupil"]:
        return super().get_queryset().filter(removed_at=None)


class Pupil(models.Model):
    """A player's place in a class.

    A child who came in twice, say by card and by name, has two. Merging points one at the other and moves
    nothing, so both ways in go on working, and the merge can be undone.
    """

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    player = models.ForeignKey(Player, models.CASCADE, related_name="enrolments")
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, help_text="Seen by the teacher alone.")
    # Not hashed, so that a sheet of cards can be printed again.
    card_code = models.CharField(
        max_length=10, null=True, blank=True, unique=True, help_text="Only for a player made for the card."
    )
    student_id = models.CharField(max_length=MAX_STUDENT_ID_LENGTH, blank=True, help_text="The school's own.")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="merged")
    team = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If the teacher has set one.")
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True, blank=True)
    absences = ArrayField(
        ArrayField(models.DateTimeField(), size=2),
        default=list,
        blank=True,
        help_text="From each removal that was undone, to its undoing.",
    )

    # The default, so `pupils` and `enrolments` leave out the removed too. A join does not.
    objects: ClassVar[PresentPupils] = PresentPupils()
    with_removed: ClassVar[models.Manager["Pupil"]] = models.Manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["school_class", "player"], name="one_place_in_a_class"),
        )

    def __str__(self) -> str:
        return f"Pupil {self.pk}"

    @property
    def main_id(self) -> int:
        """The place under which this one's results are shown."""
        return self.merged_into_id or self.pk

    def with_merged(self) -> models.QuerySet["Pupil"]:
        """All of this child's places in the class."""
        return Pupil.with_removed.filter(models.Q(pk=self.main_id) | models.Q(merged_into=self.main_id))


@PreparedValues
def _card_codes(player_id: int) -> models.QuerySet[Any, str | None]:
    """One for each of the player's classes."""
    return Pupil.objects.filter(player=player_id).values_list("card_code", flat=True)
