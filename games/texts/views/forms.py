"""What a teacher fills in to bring a text."""

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from corpora.reading.refusal import MAX_FILE_BYTES, MEGABYTE
from corpora.reading.single import passage_by_hand
from corpora.text.languages import LANGUAGES
from games.shared.explaining import explained_on
from games.shared.wording import active_language

MAX_PASTED_BYTES = 2 * MEGABYTE  # Within what Django accepts of a form's fields.
MAX_FILE_MB = MAX_FILE_BYTES // MEGABYTE
TOO_LARGE = format_lazy(_("That file is over the limit of {most} MB. Import a part of it."), most=MAX_FILE_MB)
TOO_MUCH_PASTED = format_lazy(
    _("That is over the {most} MB that can be pasted. Upload it as a file."),
    most=MAX_PASTED_BYTES // MEGABYTE,
)


class _LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[(code, _(language.name)) for code, language in LANGUAGES.items()],
        initial=active_language,
    )
    in_place_of = forms.UUIDField(required=False, widget=forms.HiddenInput)  # An import that was refused.


class ImportForm(_LanguageForm):
    file = forms.FileField(
        label=_("File"),
        required=False,
        max_length=255,
        widget=forms.FileInput({"data-max-bytes": MAX_FILE_BYTES, "data-too-large": TOO_LARGE}),
        error_messages={"empty": _("That file is empty.")},
    )
    pasted = forms.CharField(
        label=_("Or paste the text"),
        required=False,
        widget=forms.Textarea(
            {"rows": 6, "data-max-bytes": MAX_PASTED_BYTES, "data-too-large": TOO_MUCH_PASTED}
        ),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if file and pasted:
            self.add_error("file", _("Choose a file or paste a text, not both."))
        elif not (file or pasted):
            self.add_error("file", _("Choose a file or paste a text."))
        elif file and file.size > MAX_FILE_BYTES:
            self.add_error("file", TOO_LARGE)


class PassageForm(_LanguageForm):
    lead_in = forms.CharField(
        label=_("The opening, which pupils are shown"), required=False, widget=forms.Textarea({"rows": 3})
    )
    text = forms.CharField(label=_("What they guess"), widget=forms.Textarea({"rows": 3}))

    def clean(self) -> None:
        fields = self.cleaned_data
        if not self.errors:
            with explained_on(self):
                passage_by_hand(fields["lead_in"], fields["text"], LANGUAGES[fields["language"]])


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    author = forms.CharField(label=_("Author"), max_length=200, required=False)
    licence = forms.CharField(
        label=_("Licence"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": _("Such as: Public domain")}),
    )
    source = forms.CharField(
        label=_("Source"),
        max_length=300,
        required=False,
        widget=forms.TextInput({"placeholder": _("Where it came from")}),
    )
