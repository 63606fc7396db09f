import json
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from corpora.errors import Refusal
from games.accounts.models import MAX_LABEL_LENGTH, MAX_STUDENT_ID_LENGTH
from games.accounts.rosters import tidy_label
from games.classroom.registers import reading
from games.classroom.registers.reading import Register, Table
from games.shared.sent_numbers import numbers_in
from games.shared.wording import worded


class _TidiedField(forms.CharField):
    def to_python(self, value: object) -> str:
        return tidy_label(super().to_python(value) or "")


class ClassForm(forms.Form):
    name = _TidiedField(
        label=gettext_lazy("Class name"),
        max_length=80,
        widget=forms.TextInput({"placeholder": gettext_lazy("Year 10 computing")}),
    )


class DeletionDateForm(forms.Form):
    delete_on = forms.DateField(
        label=gettext_lazy("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class LabelForm(forms.Form):
    label = _TidiedField(label=gettext_lazy("Private label"), max_length=MAX_LABEL_LENGTH, required=False)
    student_id = _TidiedField(
        label=gettext_lazy("Student ID"), max_length=MAX_STUDENT_ID_LENGTH, required=False
    )


class RegisterForm(forms.Form):
    # No `max_length`, with which a browser would cut a long list short and say nothing.
    names = forms.CharField(
        label=gettext_lazy("Paste names, one a line, or rows from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 5,
                "spellcheck": "false",
                "autocomplete": "off",
                "data-limit": reading.MAX_PASTED_CHARACTERS,
                "data-refusal": lazy(worded, str)(reading.too_much_pasted()),
            }
        ),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a CSV or XLSX file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(
            {"data-limit": reading.MAX_FILE_BYTES, "data-refusal": lazy(worded, str)(reading.too_large())}
        ),
    )

    def register(self) -> Register:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["names"]
        if file and pasted.strip():
            raise Refusal("Paste names or choose a file, but not both at once.")
        if file:
            return reading.read_file(file.read(reading.MAX_FILE_BYTES + 1))
        return reading.read_pasted(pasted)


class _NumbersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[int]:
        return frozenset(numbers_in(value or []))


class TicksForm(forms.Form):
    """The preview as the teacher left it. The table travels with the page, so the site never keeps it."""

    table = forms.CharField()
    column = _NumbersField(required=False)
    row = _NumbersField(required=False)
    in_class = _NumbersField(required=False)
    id_column = forms.IntegerField(required=False)

    def clean_table(self) -> Table:
        try:
            table = reading.tidy_table(json.loads(self.cleaned_data["table"]))
        except (ValueError, TypeError, KeyError, RecursionError, Refusal):
            table = []
        if not table:
            raise forms.ValidationError("This is not a table.")  # Not translated.
        return table
