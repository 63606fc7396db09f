"""What a teacher fills in to plan a plan or to set homework."""

import json
from collections.abc import Container
from datetime import datetime, timedelta
from typing import Any, Self, cast

from django import forms
from django.db.models.functions import Lower
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from corpora.models import Corpus, Passage
from corpora.queries import corpora_for_teacher
from corpora.text.languages import ENGLISH
from games.accounts.models import SchoolClass, classes_taught_by
from games.classroom.scenes.registry import PLANNABLE_SCENES
from games.models import DEFAULT_ROUND_LENGTH, Plan, PlannedRound, Question
from games.play.queries.passages import modes_of
from games.rooms.formats.registry import FORMATS, plannable_formats
from games.rooms.views.forms import ShelfForm, length_field, mode_field, time_limit_field
from games.rules.registry import MODES
from games.shared.wording import worded

_GUESS_CAPS = (3, 5, 10)
_TIME_LIMITS_MINUTES = (1, 2, 3, 4, 5, 7, 10, 15, 20)
_FURTHEST_DEADLINE = timedelta(days=366)


def _cap_choices() -> list[tuple[int | str, str]]:
    return [("", _("No cap")), *((cap, _("At most {guesses}").format(guesses=cap)) for cap in _GUESS_CAPS)]


def _scene_choices(but: Container[str] = ()) -> list[tuple[str, str]]:
    return [(each.key, worded(each.title)) for each in PLANNABLE_SCENES if each.key not in but]


def _answer_field(letter: str, required: bool = True) -> forms.CharField:
    label = format_lazy(gettext_lazy("Answer {letter}"), letter=letter)
    return forms.CharField(label=label, max_length=Question.LONGEST_CHOICE, required=required)


class ClassChoiceForm(forms.Form):
    school_class = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        label=pgettext_lazy("of pupils", "Class"),
        required=False,
        empty_label=gettext_lazy("No class: anyone with the code"),
    )

    def __init__(self, teacher_id: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        classes = classes_taught_by(teacher_id).order_by(Lower("name"))
        cast("forms.ModelChoiceField[SchoolClass]", self.fields["school_class"]).queryset = classes


class PlanForm(ClassChoiceForm):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=80)
    field_order = ("title", "school_class")


class _TitleSelect(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value and value.instance.shown_title == value.instance.title:
            option["attrs"]["lang"] = value.instance.language
        return option


class _TextField(forms.ModelChoiceField):  # type: ignore[type-arg]
    widget = _TitleSelect

    def label_from_instance(self, obj: Corpus) -> str:
        return obj.shown_title


class StageForm(ShelfForm):
    format = forms.ChoiceField(label=gettext_lazy("Format"), choices=plannable_formats)
    mode = mode_field()
    corpus = _TextField(
        Corpus.objects.none(),
        label=gettext_lazy("Text"),
        required=False,
        empty_label=gettext_lazy("Any from that shelf"),
        help_text=gettext_lazy("A text that you choose takes the place of the language and shelf."),
    )
    difficulty = forms.TypedChoiceField(
        label=gettext_lazy("Reading age"), choices=Passage.Difficulty.choices, coerce=int
    )
    length = length_field(
        help_text=gettext_lazy(
            "A shorter passage is played to its end. Words has twelve words; the curve has a trial"
            " for each letter."
        )
    )
    guess_cap = forms.TypedChoiceField(
        label=gettext_lazy("Guesses a letter"),
        choices=_cap_choices,
        coerce=int,
        required=False,
        empty_value=None,
        help_text=gettext_lazy("Only Letters needs a cap."),
    )
    time_limit = time_limit_field(_TIME_LIMITS_MINUTES)
    field_order = ("format", "mode")

    def __init__(self, teacher_id: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        texts = corpora_for_teacher(teacher_id)
        if chosen := self.initial.get("corpus"):  # It may be a co-teacher's own.
            texts |= Corpus.objects.filter(pk=chosen.pk, is_deleted=False)
        cast("forms.ModelChoiceField[Corpus]", self.fields["corpus"]).queryset = texts
        fixed = {key: list(each.fixed) for key, each in FORMATS.items()}
        self.fields["format"].widget.attrs["data-fixed"] = json.dumps(fixed)

    @classmethod
    def showing(cls, teacher_id: int, stage: PlannedRound, sent: QueryDict | None = None) -> Self:
        initial = {name: getattr(stage, name) for name in cls.base_fields}
        initial["time_limit"] = stage.time_limit and stage.time_limit // timedelta(minutes=1)
        return cls(teacher_id, sent, initial=initial, auto_id=f"stage-{stage.pk}-%s")

    def clean(self) -> None:
        """Drop the settings that the format or the mode has no use for."""
        fields = self.cleaned_data
        if self.errors:
            return
        fields |= FORMATS[fields["format"]].fixed
        if fields["corpus"]:
            fields |= {"shelf": "", "language": fields["corpus"].language}
        mode = MODES[fields["mode"]]
        if fields["corpus"] and mode not in modes_of(fields["corpus"]):
            reason = _("“{text}” is too short to train the machines of the mode “{mode}”.")
            self.add_error("mode", reason.format(text=fields["corpus"].shown_title, mode=worded(mode.name)))
        if mode.positions(fields["length"]) != fields["length"]:
            fields["length"] = DEFAULT_ROUND_LENGTH
        if (fields["guess_cap"] or 0) >= mode.max_tries(ENGLISH):
            fields["guess_cap"] = None


class MoveForm(forms.Form):
    number = forms.IntegerField(label=gettext_lazy("Where"), min_value=1, max_value=100)


class SceneForm(forms.Form):
    key = forms.ChoiceField(label=gettext_lazy("Scene"), choices=_scene_choices)


class MoveSceneForm(SceneForm):
    after = forms.IntegerField(label=gettext_lazy("Where"), min_value=0, max_value=100)
    number = forms.IntegerField(label=gettext_lazy("Where"), min_value=1, max_value=100, required=False)


class NewSceneForm(SceneForm):
    after = forms.TypedChoiceField(label=gettext_lazy("Where"), coerce=int)

    def __init__(self, plan: Plan, sent: QueryDict | None = None) -> None:
        rounds = plan.stages.count()
        super().__init__(sent, initial={"after": rounds}, auto_id="scene-%s")
        places = [
            (0, _("Before the first round")),
            *((each, _("After round {number}").format(number=each)) for each in range(1, rounds + 1)),
        ]
        cast("forms.ChoiceField", self.fields["after"]).choices = places
        if sent is None:
            held = set(plan.scenes.values_list("key", flat=True))
            cast("forms.ChoiceField", self.fields["key"]).choices = _scene_choices(but=held)


class QuestionForm(forms.Form):
    text = forms.CharField(label=gettext_lazy("Question"), max_length=Question.LONGEST_TEXT)
    A = _answer_field("A")
    B = _answer_field("B")
    C = _answer_field("C", required=False)
    D = _answer_field("D", required=False)
    right = forms.ChoiceField(
        label=gettext_lazy("The right answer"), choices=[(each, each) for each in Question.LETTERS]
    )
    why = forms.CharField(
        label=gettext_lazy("Why it is right"), max_length=Question.LONGEST_TEXT, required=False
    )

    @classmethod
    def showing(cls, question: Question, sent: QueryDict | None = None) -> Self:
        initial = {"text": question.text, "right": question.right_letter, "why": question.why}
        return cls(sent, initial=initial | dict(question.lettered), auto_id="question-%s")

    def clean(self) -> dict[str, Any] | None:
        """The answers close up over any left empty."""
        fields = self.cleaned_data
        if self.errors:
            return None
        given = [letter for letter in Question.LETTERS if fields[letter]]
        if fields["right"] not in given:
            raise forms.ValidationError({"right": _("That answer is empty.")})
        choices, right = [fields[letter] for letter in given], given.index(fields["right"])
        return {"text": fields["text"], "choices": choices, "right": right, "why": fields["why"]}


class SwapForm(forms.Form):
    unwanted = forms.IntegerField(label=gettext_lazy("Passage"), required=False)


def usual_deadline() -> datetime:
    return (timezone.localtime() + timedelta(weeks=1)).replace(hour=20, minute=0)


class DeadlineForm(forms.Form):
    deadline = forms.DateTimeField(widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Translators: `zone` is a time zone, such as Europe/Berlin.
        label = _("Deadline ({zone} time)")
        self.fields["deadline"].label = label.format(zone=timezone.get_current_timezone_name())

    def clean_deadline(self) -> datetime:
        deadline: datetime = self.cleaned_data["deadline"]
        if deadline <= timezone.now():
            raise forms.ValidationError(_("That time has passed. Choose one in the future."))
        if deadline > timezone.now() + _FURTHEST_DEADLINE:
            raise forms.ValidationError(_("Choose a time within a year."))
        return deadline


class HomeworkForm(DeadlineForm):
    as_previewed = forms.BooleanField(required=False)
