"""Learning platforms that speak LTI 1.3: their courses, people and gradebooks."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.accounts.models import Pupil, SchoolClass
from games.models.arena import Arena
from games.models.rooms import Room

MAX_LMS_ID_LENGTH = 255
MAX_LMS_URL_LENGTH = 4000


class ToolKey(models.Model):
    """This site's one key pair. It is in the database so that every process, and every backup, has it."""

    private_pem = models.TextField()
    public_pem = models.TextField()

    def __str__(self) -> str:
        return f"Key {self.pk}"


class _Lms(models.Model):
    name = models.CharField(max_length=80)
    addresses = ArrayField(
        models.CharField(max_length=255),
        help_text="Every site that it uses, with commas between. No other is called or sent anything.",
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class LmsPlatform(_Lms):
    issuer = models.CharField(max_length=255, help_text="Moodle calls it the platform ID.")
    client_id = models.CharField("client ID", max_length=MAX_LMS_ID_LENGTH)
    deployment_ids = ArrayField(
        models.CharField(max_length=MAX_LMS_ID_LENGTH),
        verbose_name="deployment IDs",
        default=list,
        blank=True,
        help_text="With commas between. A launch from any other is refused.",
    )
    login_url = models.CharField("authentication request URL", max_length=500)
    token_url = models.CharField("access token URL", max_length=500)
    keys_url = models.CharField("public keyset URL", max_length=500)
    token_audience = models.CharField(max_length=500, blank=True, help_text="If not the access token URL.")
    keys = models.JSONField(default=list, editable=False)
    keys_checked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "LMS platform"
        constraints = (models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_a_client"),)


class LmsInvitation(_Lms):
    """A link with which one platform registers itself."""

    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(editable=False)

    class Meta:
        verbose_name = "LMS registration link"


class LmsCourse(models.Model):
    platform = models.ForeignKey(LmsPlatform, models.CASCADE, related_name="courses")
    deployment_id = models.CharField(max_length=MAX_LMS_ID_LENGTH)
    context_id = models.CharField(max_length=MAX_LMS_ID_LENGTH)
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="lms_course")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="one_class_a_course"
            ),
        )

    def __str__(self) -> str:
        return f"Course {self.pk}"


class LmsIdentity(models.Model):
    """Whom a launch signs in. Someone who both teaches and studies is two players."""

    platform = models.ForeignKey(LmsPlatform, models.CASCADE, related_name="identities")
    subject = models.CharField(max_length=MAX_LMS_ID_LENGTH, help_text="The platform's ID for them.")
    is_hashed = models.BooleanField(default=False, help_text="If that ID was an e-mail address.")
    teaches = models.BooleanField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lms_identities")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["platform", "subject", "teaches"], name="one_player_a_subject"),
        )

    def __str__(self) -> str:
        return f"Identity {self.pk}"


class LmsLaunch(models.Model):
    """One journey from a course to the game. Its secrets are hashed, and each step is taken once."""

    class Step(models.TextChoices):
        BEGUN = "begun"
        VERIFIED = "verified"
        CHOOSING = "choosing"
        CHOSEN = "chosen"
        OVER = "over"

    platform = models.ForeignKey(LmsPlatform, models.CASCADE, related_name="launches")
    step = models.CharField(max_length=8, choices=Step, default=Step.BEGUN)
    expires_at = models.DateTimeField()
    state_hash = models.CharField(max_length=64, unique=True)
    nonce = models.CharField(max_length=64)
    target = models.TextField()
    browser_hash = models.CharField(max_length=64, help_text="Of a cookie in the browser that began it.")
    ticket_hash = models.CharField(
        max_length=64, null=True, unique=True, help_text="Given to the browser that brought the token."
    )
    frame_hash = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Known to the frame that opened the window."
    )
    message = models.TextField(blank=True, help_text="What is needed of the token, until it is over.")
    item = models.JSONField(null=True, help_text="What the teacher chose, until it has gone back.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    landing = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return f"Launch {self.pk}"


class LmsAssignment(models.Model):
    """An activity in a course, which is either a homework or an arena."""

    course = models.ForeignKey(LmsCourse, models.CASCADE, related_name="assignments")
    link_id = models.CharField(max_length=MAX_LMS_ID_LENGTH)
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="lms_assignments")
    arena = models.ForeignKey(Arena, models.CASCADE, null=True, related_name="lms_assignments")
    line_item = models.TextField(blank=True, help_text="The address of its column in the gradebook.")
    checked_at = models.DateTimeField(null=True, help_text="When its grades were last worked out.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["course", "link_id"], name="one_assignment_a_link"),)

    def __str__(self) -> str:
        return f"Assignment {self.pk}"


class LmsGrade(models.Model):
    """What one pupil has completed, and whether the gradebook knows."""

    assignment = models.ForeignKey(LmsAssignment, models.CASCADE, related_name="grades")
    identity = models.ForeignKey(LmsIdentity, models.CASCADE, related_name="grades")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="lms_grades")
    done = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    done_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Empty once sent, or given up.")
    tries = models.PositiveIntegerField(default=0)
    stamp = models.DateTimeField(null=True, help_text="The timestamp of the latest try. It only rises.")
    sent = models.PositiveSmallIntegerField(null=True, help_text="The latest that the platform took.")
    sent_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=16, blank=True)
    problem_detail = models.CharField(max_length=255, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["assignment", "identity"], name="one_grade_each"),)

    def __str__(self) -> str:
        return f"Grade {self.pk}"
