from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player
from games.accounts.names import is_rude_here, name_key, tidy_name
from games.leagues.actions.leagues import MOST_WEEKS
from games.models import League
from games.shared.explaining import as_invalid

FEWEST_HOUSES, MOST_HOUSES = 2, 8


class NameForm(forms.Form):
    name = forms.CharField(label=_("The league’s name"), max_length=60)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if is_rude_here(name):
            raise forms.ValidationError(
                _("That name would not do on a classroom wall. Please choose another.")
            )
        return name


class OpeningForm(NameForm):
    houses = forms.CharField(
        label=_("Houses"),
        # Translators: Names for three houses, one on each line.
        initial=_("Owls\nFoxes\nOtters"),
        max_length=400,
        help_text=_("One name a line, with four pupils or more for each. You can move pupils later."),
        widget=forms.Textarea({"rows": 4}),
    )
    weeks = forms.IntegerField(label=_("How many weeks"), min_value=1, max_value=MOST_WEEKS, initial=6)
    starts_next_week = forms.TypedChoiceField(
        label=_("The first week"),
        choices=[("now", _("Now, until Sunday")), ("monday", _("From next Monday"))],
        coerce=lambda choice: choice == "monday",
    )

    def __init__(self, data: Any, kind: str, teacher: Player | None) -> None:
        super().__init__(data, label_suffix="")
        if kind != League.Kind.HOUSES:
            del self.fields["houses"]
        if teacher is None:
            return
        classes = teacher.taught_classes.order_by("-pk")
        self.fields["school_class"] = forms.ModelChoiceField(
            classes,
            label=_("Your class"),
            required=kind == League.Kind.HOUSES,
            empty_label=None if kind == League.Kind.HOUSES else _("None for now"),
            initial=classes.first(),
        )
        self.order_fields(["name", "school_class"])

    def clean_houses(self) -> list[str]:
        with as_invalid():
            names = [tidy_name(line) for line in self.cleaned_data["houses"].splitlines() if line.strip()]
        if not FEWEST_HOUSES <= len(names) <= MOST_HOUSES:
            raise forms.ValidationError(
                _("Name from {fewest} to {most} houses, one on each line.").format(
                    fewest=FEWEST_HOUSES, most=MOST_HOUSES
                )
            )
        if len({name_key(name) for name in names}) < len(names):
            raise forms.ValidationError(_("Give each house a different name."))
        return names


class EntryForm(forms.Form):
    def __init__(self, data: Any, teacher: Player) -> None:
        super().__init__(data)
        self.fields["school_class"] = forms.ModelChoiceField(teacher.taught_classes, label=_("Your class"))


class HeldRoundForm(forms.Form):
    attempt = forms.UUIDField(label=_("The round"))
