import textwrap
import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from corpora.credits import OUR_WORDS
from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.shelves import shelf_choices
from corpora.text.languages import LANGUAGES

_OPENING_AS_A_NAME = 70


class Corpus(models.Model):
    """A collection of passages in one language."""

    DETAILS = ("title", "author", "licence", "source")

    class Origin(models.TextChoices):  # Not translated.
        STARTER = "starter", "The starter books"
        LIBRARY = "library", "The library"
        ORIGINAL = "original", "Model-written for the game"
        SENTENCE = "sentence", "Set by players for their friends"

    slug = models.SlugField(max_length=100, unique=True)
    title = models.CharField(max_length=200)
    author = models.CharField(max_length=200, blank=True)
    language = models.CharField(max_length=8)
    source = models.CharField(max_length=300, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    origin = models.CharField(max_length=10, choices=Origin, blank=True, help_text="Blank for an import.")
    shelf = models.CharField(max_length=16, choices=shelf_choices, blank=True)
    needs_grading = models.BooleanField(default=False, help_text="Its passages await their reading ages.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="corpora"
    )
    is_public = models.BooleanField(default=False, help_text="Anyone may play it. Check its licence first.")
    was_public = models.BooleanField(default=False, help_text="So strangers may have results on it.")
    proposed_details = models.JSONField(
        default=dict, blank=True, help_text="Its owner’s change to a public text, until the operator decides."
    )
    is_draft = models.BooleanField(default=False, help_text="Previewed, and not yet saved.")
    is_deleted = models.BooleanField(default=False, help_text="Kept only for the results played on it.")
    prose_symbols = models.PositiveIntegerField(default=0, help_text="How much an import had to train on.")
    left_out = models.JSONField(default=list, blank=True, help_text="Pairs of a reason and its percentage.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "text"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("text", args=[self.slug])

    @property
    def details(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.DETAILS}

    @property
    def shown_title(self) -> str:
        """In the page's language, if it is one of ours."""
        return gettext(self.title) if self.title in OUR_WORDS else self.title

    @property
    def is_starter(self) -> bool:
        return self.origin == self.Origin.STARTER

    @property
    def is_built_in(self) -> bool:
        """Whether it comes with the game, with no download or import."""
        return self.origin in (self.Origin.STARTER, self.Origin.ORIGINAL)

    @property
    def language_name(self) -> str:
        return LANGUAGES[self.language].name


class Import(models.Model):
    """A text in the queue to be read. A file is dropped as soon as it has been, whatever came of it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    language = models.CharField(max_length=8)
    file_name = models.CharField(max_length=255)
    content = models.BinaryField()
    lead_in = models.TextField(
        null=True, help_text="Only of a passage written by hand, whose text is `content`."
    )
    is_typed = models.BooleanField(default=False, help_text="If so, a refusal keeps it, to be put right.")
    digest = models.CharField(max_length=64, null=True, help_text="Of all that was sent, to know a repeat.")
    tries = models.PositiveSmallIntegerField(default=0)
    step = models.CharField(max_length=100, default=translatable("Waiting for its turn"))
    percent = models.PositiveSmallIntegerField(default=0)
    is_over = models.BooleanField(default=False)
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")
    message = models.TextField(blank=True, help_text="Why nothing was added.")
    refusal = models.JSONField(null=True, help_text="The message, as a sentence and its data.")
    created_at = models.DateTimeField(auto_now_add=True)
    progressed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "digest"], name="one_import_of_a_text"),)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def why_not(self) -> Refusal | str:
        """For `worded`. An earlier release stored only the message."""
        return Refusal.from_json(self.refusal) if self.refusal else self.message


class Passage(models.Model):
    """A printed lead-in and the folded text that follows it. Once played it can be hidden, never changed."""

    class Pool(models.TextChoices):
        RANKED = "ranked"
        DAILY = "daily"
        OPEN = "open"
        ARENA = "arena"  # Taken from the open pool for an arena's final run, until that arena is deleted.

    class Difficulty(models.IntegerChoices):
        EASY = 1, "9+"
        MEDIUM = 2, "12+"
        HARD = 3, "15+"

    class HeldBack(models.TextChoices):
        BY_OPERATOR = "operator", translatable("Hidden by the site’s operator")
        WHILE_PUBLISHED = "published", translatable("Hidden for as long as the text is public")

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="passages")
    title = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=200, blank=True)
    source = models.CharField(max_length=300, blank=True, help_text="If blank, its text’s.")
    licence = models.CharField(max_length=200, blank=True, help_text="If blank, its text’s.")
    lead_in = models.TextField()
    text = models.TextField(help_text="What players guess, folded to the alphabet.")
    printed_text = models.TextField(help_text="The same text as printed, to the end of its last sentence.")
    pool = models.CharField(max_length=8, choices=Pool, default=Pool.OPEN)
    difficulty = models.PositiveSmallIntegerField("reading age", choices=Difficulty)
    stands_alone = models.BooleanField(default=False, help_text="It makes sense with nothing read before it.")
    merit = models.PositiveSmallIntegerField(
        default=0, help_text="From 0 to 100. The higher are drawn first."
    )
    word_bits = ArrayField(
        models.FloatField(),
        default=list,
        help_text="What each opening word costs under the fixed word model. Empty if Words cannot be played.",
    )
    hidden = models.BooleanField(default=False)
    held_back = models.CharField(
        max_length=10,
        choices=HeldBack,
        blank=True,
        db_default="",
        default="",
        help_text="Why its owner cannot show it.",
    )
    is_used = models.BooleanField(default=False, help_text="Some round has been played on it.")
    model_requested_at = models.DateTimeField(null=True, help_text="When a model's play was last wanted.")

    class Meta:
        indexes = (models.Index(fields=["pool", "difficulty"]),)

    def __str__(self) -> str:
        return textwrap.shorten(self.lead_in, _OPENING_AS_A_NAME, placeholder="…") or self.title

    @property
    def is_model_written(self) -> bool:
        return self.corpus.origin == Corpus.Origin.ORIGINAL

    @property
    def is_set_by_a_player(self) -> bool:
        return self.corpus.origin == Corpus.Origin.SENTENCE

    @property
    def shown_source(self) -> str:
        return self.source or self.corpus.source

    @property
    def shown_licence(self) -> str:
        return self.licence or self.corpus.licence


class MachinePlay(models.Model):
    """One machine's forecasts for one passage. They do not depend on players, so they are computed once."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="machine_plays")
    machine = models.CharField(max_length=32)
    symbol_forecasts = models.BinaryField(null=True)
    word_forecasts = models.JSONField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["passage", "machine"], name="one_play_a_machine"),)
        indexes = (models.Index(fields=["machine", "passage"], name="plays_of_a_machine"),)

    def __str__(self) -> str:
        return f"{self.machine} on passage {self.passage_id}"


class ModelWorker(models.Model):
    """What the one worker last said of a language model. With no row, that model is switched off."""

    # It holds this advisory lock for as long as it lives, so its death shows however it dies.
    LOCK = 0x47505432

    class State(models.TextChoices):
        STARTING = "starting"
        DOWNLOADING = "downloading"
        LOADING = "loading"
        READY = "ready"
        UNAVAILABLE = "unavailable"
        TOO_LARGE = "too-large"

    machine = models.CharField(max_length=32, primary_key=True)
    state = models.CharField(max_length=16, choices=State)
    percent = models.PositiveSmallIntegerField(default=0, help_text="Of the download.")
    reason = models.CharField(
        max_length=200, blank=True, help_text="Why it is unavailable. Players see this."
    )

    def __str__(self) -> str:
        return self.state


class LibraryFetch(models.Model):
    """An entry of the library's catalogue that has been asked for. The row goes once its corpus is stored."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DOWNLOADING = "downloading"
        READING = "reading"
        FAILED = "failed"

    slug = models.SlugField(max_length=100, primary_key=True)
    is_wanted = models.BooleanField(default=True, help_text="False while the site goes without the library.")
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="Of the download.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Begun since it last failed.")
    reason = models.CharField(max_length=200, blank=True, help_text="Why it failed. Players see this.")
    failed_at = models.DateTimeField(null=True)
    failed_from = models.TextField(blank=True, help_text="The address or file that was tried.")

    def __str__(self) -> str:
        return self.slug


class ModelQuestion(models.Model):
    """What comes after a text typed in the lab, and the tokens picked since. Kept for a few minutes."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of the model, text and tokens.")
    machine = models.CharField(max_length=32)
    text = models.TextField()
    picked = ArrayField(models.IntegerField())
    asker = models.CharField(max_length=64, help_text="A keyed hash, for the limit on rate.")
    asked_at = models.DateTimeField(auto_now_add=True)
    is_answered = models.BooleanField(default=False)
    refusal = models.CharField(max_length=200, blank=True)
    merges = models.JSONField(default=list, help_text="For each word, its tokens after each merge.")
    picked_chances = ArrayField(models.FloatField(), default=list)
    logits = models.BinaryField(help_text="Of every token, as little-endian 32-bit floats.")

    def __str__(self) -> str:
        return f"Question {self.pk}"


class ModelVocabulary(models.Model):
    """A language model's tokens, for web processes, which may be on computers that lack its files."""

    machine = models.CharField(max_length=32, primary_key=True)
    tokens_in_hex = models.TextField()

    def __str__(self) -> str:
        return f"The vocabulary of {self.machine}"
