from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from corpora.machines.kinds import Models
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.text.rudeness import is_rude
from games.lab.maths.sampling import Dials

EXAMPLES = (  # Not translated.
    "The cat sat on the",
    "Once upon a",
    "Two, four, six,",
    "Her answer was unquestionably",
)
VOCABULARY_SIZE = 50_257  # The largest.
SIDE_BY_SIDE = "both"
MOST_CHARACTERS = 200
MOST_PICKED = 24
TOP_K_CHOICES = (1, 2, 5, 10, 50)


class _TokensField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        token = forms.IntegerField(min_value=0, max_value=VOCABULARY_SIZE - 1)
        if len(value) > MOST_PICKED:
            raise forms.ValidationError(
                _("You can add up to {most} tokens to a text.").format(most=MOST_PICKED)
            )
        return [token.clean(each) for each in value]


class NextWordForm(forms.Form):
    text = forms.CharField(
        required=False,
        strip=False,
        max_length=MOST_CHARACTERS,
        error_messages={
            "max_length": format_lazy(_("Keep the text to {most} characters."), most=MOST_CHARACTERS)
        },
    )
    model = forms.ChoiceField(
        required=False,
        choices=[(key, key) for key in (*(each.key for each in LANGUAGE_MODELS), SIDE_BY_SIDE)],
    )
    picked = _TokensField(required=False)
    temperature = forms.FloatField(required=False, min_value=0.1, max_value=2)
    top_k = forms.IntegerField(required=False, min_value=1, max_value=VOCABULARY_SIZE)
    top_p = forms.FloatField(required=False, min_value=0.01, max_value=1)
    word = forms.IntegerField(required=False, min_value=0)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"] or EXAMPLES[0]
        if is_rude(text):
            raise forms.ValidationError(_("This page does not show rude words. Try another text."))
        return text

    def models(self, running: Models) -> Models:
        """Whom to ask. An address that has tokens and names no model is from when there was only one."""
        named = self.cleaned_data.get("model")
        if named:
            return [model for model in LANGUAGE_MODELS if named in (model.key, SIDE_BY_SIDE)]
        return (running if running and not self.data.get("picked") else LANGUAGE_MODELS)[:1]

    @property
    def dials(self) -> Dials:
        fields = self.cleaned_data
        return Dials(fields["temperature"] or 1, fields["top_k"], fields["top_p"] or 1)

    @property
    def complaint(self) -> str:
        """The first thing wrong. Only a hand-made address can get the other fields wrong."""
        name, messages = next(iter(self.errors.items()))
        if name == "text":
            return str(messages[0])
        return _("Check “{name}” in the address. {problem}").format(name=name, problem=messages[0])
