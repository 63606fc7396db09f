from django import forms

from guessgame.accounts.models import MAX_LABEL_LENGTH
from guessgame.accounts.rosters import MAX_PASTED_CHARACTERS, RosterRefusedError, read_roster, tidy_label


class _TidiedField(forms.CharField):
    def to_python(self, value: object) -> str:
        return tidy_label(super().to_python(value) or "")


class ClassForm(forms.Form):
    name = _TidiedField(
        label="Class name", max_length=80, widget=forms.TextInput({"placeholder": "Year 10 computing"})
    )


class LabelForm(forms.Form):
    label = _TidiedField(label="Private label", max_length=MAX_LABEL_LENGTH, required=False)


class RosterForm(forms.Form):
    names = forms.CharField(
        label="Names, one a line",
        max_length=MAX_PASTED_CHARACTERS,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocomplete": "off"}),
    )

    def clean_names(self) -> list[str]:
        try:
            return read_roster(self.cleaned_data["names"])
        except RosterRefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
