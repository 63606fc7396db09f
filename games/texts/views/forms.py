"""What a teacher fills in to bring a text."""

from django import forms

from corpora.reading.refusal import MAX_FILE_BYTES, MEGABYTE
from corpora.reading.single import passage_by_hand
from corpora.text.languages import LANGUAGES
from games.shared.explaining import explained_on

MAX_PASTED_BYTES = 2 * MEGABYTE  # Within what Django accepts of a form's fields.
MAX_FILE_MB = MAX_FILE_BYTES // MEGABYTE
TOO_LARGE = f"That file is over the limit of {MAX_FILE_MB} MB. Import a part of it."
TOO_MUCH_PASTED = (
    f"That is over the {MAX_PASTED_BYTES // MEGABYTE} MB that can be pasted. Upload it as a file."
)


class _LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=[(code, language.name) for code, language in LANGUAGES.items()])
    in_place_of = forms.UUIDField(required=False, widget=forms.HiddenInput)  # An import that was refused.


class ImportForm(_LanguageForm):
    file = forms.FileField(
        required=False,
        max_length=255,
        widget=forms.FileInput({"data-max-bytes": MAX_FILE_BYTES, "data-too-large": TOO_LARGE}),
        error_messages={"empty": "That file is empty."},
    )
    pasted = forms.CharField(
        label="Or paste the text",
        required=False,
        widget=forms.Textarea(
            {"rows": 6, "data-max-bytes": MAX_PASTED_BYTES, "data-too-large": TOO_MUCH_PASTED}
        ),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted):
            self.add_error("file", "Choose a file or paste a text" + (", not both." if file else "."))
        elif file and file.size > MAX_FILE_BYTES:
            self.add_error("file", TOO_LARGE)


class PassageForm(_LanguageForm):
    lead_in = forms.CharField(
        label="The opening, which pupils are shown", required=False, widget=forms.Textarea({"rows": 3})
    )
    text = forms.CharField(label="What they guess", widget=forms.Textarea({"rows": 3}))

    def clean(self) -> None:
        fields = self.cleaned_data
        if not self.errors:
            with explained_on(self):
                passage_by_hand(fields["lead_in"], fields["text"], LANGUAGES[fields["language"]])


class DetailsForm(forms.Form):
    title = forms.CharField(max_length=200)
    author = forms.CharField(max_length=200, required=False)
    licence = forms.CharField(
        max_length=200, required=False, widget=forms.TextInput({"placeholder": "Such as: Public domain"})
    )
    source = forms.CharField(
        max_length=300, required=False, widget=forms.TextInput({"placeholder": "Where it came from"})
    )
